#include "common/sheets/headings.hpp"

#include <array>
#include <map>

#include "common/sheets/words.hpp"

namespace ttt::sheets {
namespace {

struct HeadingGroup {
  Holds holds;
  int rank;
  std::string_view phrases;
};

// Each group has what its columns hold, their rank, and their headings. Case, accents and punctuation do not matter.
constexpr auto heading_groups = std::to_array<HeadingGroup>({
    {Holds::full_name, 0,
     "full name, full names, complete name, vollständiger Name, voller Name, Vor- und Nachname, Vor- und Zuname, "
     "nom complet, nombre completo, nome completo, nominativo, volledige naam, fullständigt namn, fullt navn, "
     "fulde navn, koko nimi, celé jméno, celé meno, pełna nazwa, teljes név, nume complet, ФИО, ПІБ, полное имя, "
     "ονοματεπώνυμο, họ và tên, họ tên, nama lengkap, الاسم الكامل, שם מלא, 姓名, 氏名, 성명"},
    {Holds::full_name, 1, "display name, Anzeigename, nom d'affichage, nombre para mostrar, weergavenaam"},
    {Holds::surname_first, 0, "sortable name, sort name, LastFirst, alumno/a, alumna/o"},
    {Holds::name, 0,
     "name, names, Namen, nom, noms, nombre, nombres, nome, nomes, naam, namn, navn, nafn, nimi, jméno, meno, név, "
     "nume, ime, imię, imiona, isim, ad, adı, ADI, nama, имя, ім'я, име, όνομα, الاسم, שם, 名前, 이름"},
    {Holds::name, 1, "nom d'usage, nom usuel"},
    {Holds::person, 0,
     "student, students, pupil, pupils, player, players, learner, learners, participant, participants, attendee, "
     "member, members, Schüler, Schülerin, Schüler/in, Schüler*innen, Teilnehmer, Teilnehmer/in, Teilnehmende, "
     "élève, élèves, étudiant, étudiants, apprenant, alumno, alumna, alumnos, alumnado, estudiante, estudiantes, "
     "alumne, alumnes, aluno, aluna, alunos, estudante, alunno, alunna, alunni, studente, studenti, allievo, "
     "leerling, leerlingen, deelnemer, cursist, elev, elever, oppilas, opiskelija, uczeń, uczniowie, žák, žáci, "
     "žiak, tanuló, öğrenci, ученик, учень, μαθητής"},
    {Holds::given_name, 0,
     "first, first name, first names, given, given name, given names, forename, forenames, fname, Christian name, "
     "Vorname, Vornamen, prénom, prénoms, nombre de pila, primer nombre, primeiro nome, nome próprio, voornaam, "
     "förnamn, fornavn, fornavne, etunimi, eesnimi, křestní jméno, krstné meno, pierwsze imię, imię pierwsze, "
     "keresztnév, utónév, prenume, vardas, vārds, nama depan, الاسم الأول, שם פרטי, 名"},
    {Holds::given_name, 1, "roepnaam, Rufname, tilltalsnamn, kutsumanimi, prénom 1"},
    {Holds::given_name, 2, "voornamen, etunimet, prénom d'usage"},
    {Holds::given_name, 3, "voorletters"},
    {Holds::preferred_name, 0,
     "preferred name, preferred first name, preferred forename, preferred given name, chosen name, known as, nickname"},
    {Holds::surname, 0,
     "last, last name, last names, surname, surnames, family name, lname, Nachname, Familienname, Zuname, "
     "nom de famille, apellido, apellidos, primer apellido, apellido 1, apellido paterno, 1er apellido, cognom, "
     "cognoms, primer cognom, cognom 1, sobrenome, apelido, apelidos, último nome, cognome, achternaam, familienaam, "
     "efternamn, etternavn, efternavn, eftirnafn, sukunimi, perekonnanimi, nazwisko, příjmení, priezvisko, "
     "vezetéknév, családnév, nume de familie, prezime, priimek, pavardė, uzvārds, soyad, soyadı, SOYADI, soyisim, "
     "nama belakang, nama akhir, фамилия, прізвище, презиме, επώνυμο, επίθετο, اسم العائلة, الاسم الأخير, "
     "שם משפחה, 姓, 성, "
     "1º apellido, 1 apellido, ap. paterno, ape. paterno, a. paterno, paterno, 1r cognom"},
    {Holds::surname, 1,
     "preferred surname, preferred last name, preferred family name, longName, Langname, nom de naissance"},
    {Holds::second_surname, 0,
     "segundo apellido, apellido 2, apellido materno, 2º apellido, segon cognom, cognom 2, "
     "2 apellido, 2do apellido, ap. materno, ape. materno, a. materno, materno, 2n cognom"},
    {Holds::surname_prefix, 0, "tussenvoegsel, tussenvoegsels, tussenv, voorvoegsel, voorvoegsels, voorv, tv"},
    {Holds::identifier, 0, "identifier, roster identifier"},
    {Holds::email, 0,
     "email, email address, mail, E-Mail-Adresse, courriel, adresse e-mail, adresse de courriel, correo, "
     "correo electrónico, dirección de correo, dirección de correo electrónico, endereço de email, indirizzo email, "
     "e-mailadres, e-post, e-postadress, e-postadresse, sähköposti, sähköpostiosoite, adres e-mail, e-mailová adresa"},
    {Holds::role_or_status, 0,
     "role, roles, Rolle, rol, ruolo, roll, rooli, rola, papel, user type, status, statut, estado, estado matrícula, "
     "stato, enrollment status, enrolment status"},
    {Holds::other, 0,
     "id, nr, team, club, level, result, lp, number, user id, SIS id, SIS user id, SIS login id, sourcedId, "
     "OrgDefinedId, id number, "
     "username, login, Benutzername, github username, UPN, class, section, group, groups, form, reg, year, "
     "year group, grade, grade level, score, points, rating, notes, gender, sex, DOB, date of birth, Klasse, Gruppe, "
     "Geschlecht, Geburtsdatum, classe, groupe, sexe, né le, date de naissance, clase, curso, grupo, unidad, sexo, "
     "turma, sesso, data di nascita, klas, stamklas, stamnummer, leerlingnummer, geslacht, klass, personnummer, "
     "luokka, klasa, oddział, PESEL, třída, trieda, osztály, класс"},
});

std::map<std::string, Heading> headings_by_key() {
  const Phrases names(
      "first, last, given, nom, nome, nimi, meno, név, nume, ime, imię, isim, ad, adı, ADI, nama, naam, 名, 성, tv, "
      "player, Schüler, žák, žiak, paterno, materno");
  const Phrases roles(
      "student, pupil, player, learner, participant, attendee, member, Schüler, Schülerin, Teilnehmer, Teilnehmer/in, "
      "élève, étudiant, apprenant, alumno, alumna, estudiante, alumne, aluno, aluna, estudante, alunno, alunna, "
      "studente, allievo, leerling, deelnemer, cursist, elev, oppilas, opiskelija, uczeń, žák, žiak, tanuló, öğrenci, "
      "ученик, учень, μαθητής");
  std::map<std::string, Heading> all;
  for (const auto& [holds, rank, phrases] : heading_groups) {
    for (const std::string& key : Phrases(phrases).keys)
      all[key] = {.holds = holds,
                  .rank = rank,
                  .may_be_a_pupil = names.keys.contains(key),
                  .may_be_a_role = roles.keys.contains(key)};
  }
  return all;
}

Heading heading_with_key(const std::string& key) {
  static const auto headings = headings_by_key();
  const auto found = headings.find(key);
  return found == headings.end() ? Heading{} : found->second;
}

// Reads headings such as "Pupil's surname" and "Nom de l'élève". A parent's or a teacher's name stays unknown.
Heading heading_with_owner(const std::string& key) {
  static const Phrases owners(
      "student, students, pupil, pupils, player, players, learner, participant, child, child's, member, legal, your, "
      "what is your, student legal, Schüler, des Schülers, élève, de l'élève, alumno, del alumno, del alumno/a, "
      "del estudiante, aluno, do aluno, alunno, dell'alunno, studente, leerling, elev, elevens, oppilaan, ucznia, "
      "žáka, öğrenci");
  for (const std::string& owner : owners.keys) {
    Heading heading;
    if (key.starts_with(owner)) heading = heading_with_key(key.substr(owner.size()));
    if (!heading.is_known() && key.ends_with(owner))
      heading = heading_with_key(key.substr(0, key.size() - owner.size()));
    if (!heading.is_known() || heading.holds == Holds::person) continue;
    if (owner.ends_with("legal")) ++heading.rank;
    // Without this, "Nimi Player" would be a heading.
    heading.may_be_a_pupil = heading.may_be_a_pupil && !key.starts_with(owner) && heading_with_key(owner).is_known();
    return heading;
  }
  return {};
}

// Reads headings such as "First name / Last name", "Nom et prénom" and "Příjmení a jméno".
Heading heading_of_two_halves(std::vector<std::string> words) {
  static const Phrases conjunctions("and, und, et, y, e, i, a, en, och, og, ja, és, ve, și, и, ucznia, žáka");
  std::erase_if(words, [](const std::string& word) { return conjunctions.keys.contains(word); });
  constexpr std::size_t most_words = 6;
  if (words.size() > most_words) return {};
  const auto is_half = [](const Heading& heading) { return heading.is_half_a_name() || heading.holds == Holds::name; };
  for (std::size_t cut = 1; cut < words.size(); ++cut) {
    std::array<std::string, 2> halves;
    for (std::size_t i = 0; i < words.size(); ++i) halves.at(i < cut ? 0 : 1) += words[i];
    const Heading left = heading_with_key(halves[0]);
    const Heading right = heading_with_key(halves[1]);
    if (!is_half(left) || !is_half(right) || left.holds == right.holds) continue;
    const bool surname_first = left.holds == Holds::surname || right.holds == Holds::given_name;
    return {.holds = surname_first ? Holds::surname_first : Holds::full_name,
            .may_be_a_pupil = left.may_be_a_pupil && right.may_be_a_pupil};
  }
  return {};
}

Heading heading_of_text(std::string_view text) {
  const std::string key = key_of(text);
  if (key.empty()) return {};
  if (const Heading heading = heading_with_key(key); heading.is_known()) return heading;
  if (const Heading heading = heading_with_owner(key); heading.is_known()) return heading;
  return heading_of_two_halves(words_of(text));
}

}  // namespace

Heading heading_in(std::string_view cell) {
  const Heading heading = heading_of_text(cell);
  const std::size_t open = cell.find('(');
  const std::size_t close = cell.find(')', open);
  if (heading.is_known() || close == std::string_view::npos) return heading;

  // "Name (required)" is a heading too, but gives way to one with no remark.
  Heading without_remark = heading_of_text(std::string(cell.substr(0, open)).append(cell.substr(close + 1)));
  without_remark.rank += 3;
  return without_remark;
}

}  // namespace ttt::sheets
