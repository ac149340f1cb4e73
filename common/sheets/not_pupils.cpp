#include "common/sheets/not_pupils.hpp"

#include "common/sheets/words.hpp"

namespace ttt::sheets {

bool is_summary_or_note(std::string_view text) {
  static const Phrases totals(
      "total, totals, grand total, subtotal, sum, average, averages, mean, median, count, class average, "
      "overall average, group average, total students, total pupils, number of students, number of pupils, "
      "points, points possible, max points, maximum points, date, due date, "
      "Summe, Gesamt, Anzahl, Durchschnitt, Mittelwert, Klassendurchschnitt, Punkte, mögliche Punkte, Datum, "
      "moyenne, moyenne de la classe, moyenne générale, effectif, points possibles, promedio, media de la clase, "
      "promedio de la clase, total alumnos, puntos, puntos posibles, fecha, média da turma, pontos, pontos possíveis, "
      "totale, punti, media della classe, totaal, gemiddelde, aantal, punten, totalt, summa, medelvärde, i alt, "
      "gennemsnit, gjennomsnitt, yhteensä, keskiarvo, razem, średnia, celkem, průměr, összesen, итого, "
      "Gesamtdurchschnitt, Gruppendurchschnitt, moyenne globale, moyenne du groupe, promedio general, "
      "promedio del grupo, media generale, media del gruppo, média geral, algemeen gemiddelde");
  static const Phrases openings(
      "class, class list, year, period, page, printed, printed on, generated, generated on, exported, exported on, "
      "Klasse, Klassenliste, Seite, Stand, classe, clase, curso, turma, klas, klass, klasa, třída, luokka");
  static const Phrases captions("teacher, tutor, room, school, course, subject, term, note, notes, source");
  static const Phrases titles(
      "roster, class roster, class list, student list, pupil list, list of students, list of pupils, open classroom, "
      "Klassenliste, Schülerliste, liste des élèves, lista de alumnos, klassenlijst, klasslista, lista uczniów");
  const bool is_rule = text.size() >= 3 && text.find_first_not_of("-=_:*+ ") == std::string_view::npos;
  if (is_rule || text.starts_with("```") || text.starts_with("# ") || text.ends_with(':')) return true;
  if (titles.has(text)) return true;

  const std::size_t label_end = text.find_first_of(":0123456789");
  const std::string label = key_of(text.substr(0, label_end));
  const bool has_colon = text.find(": ") != std::string_view::npos;
  const bool has_number = has_digit(text) && text.find(' ') != std::string_view::npos;
  if (totals.keys.contains(label)) {
    // "sum1" and "count0" are what pupils call their bots.
    return label_end == std::string_view::npos || text[label_end] == ':' || !has_letter(text.substr(label_end - 1, 1));
  }
  return ((has_colon || has_number) && openings.keys.contains(label)) || (has_colon && captions.keys.contains(label));
}

bool is_labelled_count(std::string_view text) {
  const std::size_t colon = text.rfind(": ");
  return colon != std::string_view::npos && has_digit(text.substr(colon)) && !has_letter(text.substr(colon));
}

bool is_test_account(std::string_view name) {
  static const Phrases accounts(
      "Test Student, Student Test, Demo Student, Student Demo, ZZDemo ZZStudent, ZZStudent ZZDemo, "
      "Estudiante de prueba, Testkursteilnehmer, Testteilnehmer, Étudiant test, Aluno de teste, Testcursist");
  return accounts.has(name) || name.find("_PreviewUser") != std::string_view::npos;
}

bool is_spreadsheet_error(std::string_view cell) {
  static const Phrases errors("N/A, REF, VALUE, NAME, DIV/0, NULL, NUM, SPILL, NV, BEZUG, WERT, VALEUR, NOM, N/D");
  return cell.starts_with('#') && errors.has(cell);
}

bool is_staff_or_gone(std::string_view cell) {
  static const Phrases markers(
      "teacher, editingteacher, TeacherEnrollment, instructor, staff, faculty, parent, guardian, relative, proctor, "
      "Lehrer, Lehrerin, Lehrkraft, enseignant, professeur, profesor, profesora, professor, docente, "
      "docent, lärare, lærer, opettaja, nauczyciel, učitel, inactive, withdrawn, dropped, suspended, deleted, "
      "tobedeleted, transferred, anulada, trasladada, baja");
  return markers.has_a_word_of(cell);
}

bool is_job(std::string_view cell) {
  static const Phrases markers(
      "ta, assistant, aide, designer, observer, organizer, organiser, owner, administrator, admin, manager, Trainer, "
      "Organisator");
  return markers.has_a_word_of(cell);
}

}  // namespace ttt::sheets
