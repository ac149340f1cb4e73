// Class lists as text: their encodings, headers, columns and rows.
#include "common/protocol/limits.hpp"
#include "tests/common/roster_reading.hpp"

namespace ttt::test {
namespace {

using namespace std::string_literals;

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    const std::string pair{static_cast<char>(unit), static_cast<char>(unit >> 8U)};
    bytes += big_endian ? std::string{pair[1], pair[0]} : pair;
  }
  return bytes;
}

void check_each_gives(std::string_view names, std::initializer_list<std::string> files) {
  for (const std::string& file : files) {
    CAPTURE(file);
    CHECK(roster_names(file) == names);
  }
}

}  // namespace

// NOLINTBEGIN(bugprone-suspicious-missing-comma): a long file takes several lines.
TEST_CASE("a roster is read as teachers save it") {
  check_each_gives(
      "Ada Lovelace|Zoë O’Neil",
      {
          "Ada Lovelace\nZoë O’Neil",
          "\xEF\xBB\xBF Ada  Lovelace \r\n\r\nZoë\u00A0O’Neil\u200E\r\n\r\n\x1A",
          "Ada Lovelace;;\rZoë O’Neil;;\r;;\r",
          utf16(u"\uFEFFName\tClass\r\nAda Lovelace\t7b\r\nZoë O’Neil\t7b\r\n", false),
          utf16(u"\uFEFFAda Lovelace\nZoë O’Neil\n", true),
          "Students\n\nNo,STUDENT NAME,Parent name\n1,Ada Lovelace,Anne\n,,\n2,Zoë O’Neil,Pat\n",
          "Class 7b, autumn;;\nSurname;First_Name;Mark\nLovelace;Ada;1,5\nO’Neil;Zoë;2,5\n",
          "sep=;\nname;surname\nAda;Lovelace\nname;surname\nZoë;O’Neil\n",
          "\"Notes\",\"Full name\"\n\"two\r\nlines, \"\"quoted\"\"\",\"Ada\nLovelace\"\n\"\",\"Zoë O’Neil\"",
          "```\nName,Mark\nAda Lovelace,1\nZoë O’Neil,2\nTotal:,3\n```\n",
          ",Student,Name\n,17,Ada Lovelace\n,18,Zoë O’Neil\n",
          "Chess club\nPlayers\nAda Lovelace\nZoë O’Neil\n",
          "Chess club\nStudent\nAda Lovelace\nZoë O’Neil\n",
          "Class 7b\n1. Ada Lovelace\n2. Zoë O’Neil\n",
          "| Name | Mark |\n|---|---|\n| Ada Lovelace | 1 |\n| Zoë O’Neil | 2 |\n",
          "Student,House\nAda Lovelace,Red\nZoë O’Neil,Blue\n",
          "House,Student\nRed,Ada Lovelace\nBlue,Zoë O’Neil\n",
          "Term,Autumn\nStudent,Lab 1\nAda Lovelace,9\nZoë O’Neil,8\n",
          "Name,First name\nAda Lovelace,Ada\nZoë O’Neil,Zoë\n",
          "Name,First name\nAda Lovelace,Ada Augusta\nZoë O’Neil,Zoë Ann\n",
          "Name,Surname\nAda Lovelace,Lovelace King\nZoë O’Neil,O’Neil Ruiz\n",
          "Name,Preferred name\nAda Lovelace,Addy\nZoë O’Neil,Zo\n",
          "Name,Surname\nAda Lovelace,Lovelace\nZoë O’Neil,O’Neil\n",
          "Teacher name,Mr Pike\nRoom,12\n\nPupil's surname,Pupil's forename\nLovelace,Ada\nO’Neil,Zoë\n\n"
          "Signed by tutor\n",
          "Timestamp,What is your name?\n2025/09/01,Ada Lovelace\n2025/09/02,Zoë O’Neil\n",
          "Name,Class\nAda Lovelace,7b\n\nSecond group\nName,Class\nZoë O’Neil,7c\n",
      });
  CHECK(roster_names("Name\n\"Lovelace, Ada\"\n") == "Lovelace, Ada");
  CHECK(roster_names("Name\nLovelace, Ada\nBo\n") == "Lovelace, Ada|Bo");
  CHECK(roster_names(utf16(u"\uFEFF😀 Bo", false)) == "😀 Bo");
  CHECK(roster_names("Last name;First name\r\n;=1+1\r\n;py\r\nLate;Lee\r\n") == "=1+1|py|Lee Late");
  check_each_gives("Ada|Bo", {"Pupil,House\nAda,Red\nBo,Blue\n", "Player,Team\nAda,Red\nBo,Blue\n",
                              "Nickname\nAda\nBo\n", "Class list\nAda\nBo\n", "First name,Last name\nAda\n\nBo\n"});
  for (const char* columns : {"", "1", "Player"})
    CHECK(roster_names("Player,Round 1\nada,1\nbot2,0\n", {columns}) == "ada|bot2");
  CHECK(roster_names("x|y\nsum1\n") == "x|y|sum1");
}

TEST_CASE("the exports of learning platforms give their pupils and nothing else") {
  const std::string canvas = "Student,ID,SIS Login ID,Section,Quiz (7)\n";
  const std::string canvas_pupils = "\"Lind, Mia\",4,ml,8a,3\n\"Okafor, Jun\",5,jo,8a,\n";
  check_each_gives(
      "Mia Lind|Jun Okafor",
      {
          canvas + ",,,,Muted\n    Points Possible,,,,5\n" + canvas_pupils + "\"Student, Test\",6,f0,8a,\n",
          canvas + "    Mulige point,,,,5\n" + canvas_pupils,
          "LastName,FirstName,ID,SIS Login ID,Quiz\n,Points Possible,,,5\nLind,Mia,4,ml,3\nOkafor,Jun,5,jo,\n"
          "Student,Test,6,,\n",
          // Google Classroom
          "Surname,First name,Email Address,Essay\nDate,,,4 Sep\nPoints,,,10\nClass average,,,7\n"
          "Lind,Mia,m@x.test,7\nOkafor,Jun,j@x.test,\n",
          "Sukunimi,Etunimi,Sähköpostiosoite,Essee\nPäivämäärä,,,4.9.\nPisteet,,,10\nLind,Mia,m@x.test,7\n"
          "Okafor,Jun,j@x.test,\n",
          // GitHub Classroom
          "identifier,github_username,github_id,name\nMia Lind,ml,7,mimi\nJun Okafor,,,\n",
          "identifier,github_username,github_id,name\ns17,ml,7,Mia Lind\ns18,jo,8,Jun Okafor\n",
          "assignment_name,github_username,roster_identifier,student_repository_name\nlab,ml,Mia Lind,r\n"
          "lab,jo,Jun Okafor,s\n",
          // Teams: an attendance report, and grades
          utf16(u"\uFEFF1. Summary\nMeeting title\tMaths\nStart time\t9/1/25, 9:00\n\n2. Participants\n"
                u"Name\tFirst Join\tLast Leave\tEmail\tRole\nMia Lind\t9/1/25, 9:00\t9:40\tm@x.test\tAttendee\n"
                u"Jun Okafor\t9/1/25, 9:01\t9:40\tj@x.test\tAttendee\n\n3. In-Meeting Activities\n"
                u"Name\tJoin Time\tEmail\tRole\nMia Lind\t9/1/25, 9:00\tm@x.test\tAttendee\n",
                false),
          "Full Name,First Name,Last Name,Email Address,Essay,Points\nMia Lind,Mia,Lind,m@x.test,,5\n"
          "Jun Okafor,Jun,Okafor,j@x.test,,5\n",
          // Blackboard, Brightspace and Moodle
          "Last Name,First Name,Username,Last Access\nLind,Mia,ml,\nOkafor,Jun,jo,\n"
          "Pike_PreviewUser,Al,ap_previewuser,\n",
          "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n#1,Lind,Mia,#\n#2,Okafor,Jun,#\n"
          "#3,ZZStudent,ZZDemo,#\n",
          "First name / Last name,Email address,Grade\nMia Lind,m@x.test,4\nJun Okafor,j@x.test,6\n"
          "Overall average,,5\n",
          // OneRoster, PowerSchool, SIMS and WebUntis
          "sourcedId,role,username,givenName,familyName,middleName,preferredGivenName\n"
          "1,student,ml,Mia,Lind,Eva,Mimi\n2,student,jo,Jun,Okafor,,\n",
          "Student_Number\tLastFirst\tGrade_Level\n1\tLind, Mia\t8\n2\tOkafor, Jun\t8\n",
          "Legal Surname,Legal Forename,Forename,Reg\nLind,Amelia,Mia,8A\nOkafor,Junior,Jun,8A\n",
          "Legal Surname,Preferred Forename\nLind,Mia\nOkafor,Jun\n",
          "name\tlongName\tforeName\tklasse.name\nLindMia\tLind\tMia\t8a\nOkafoJun\tOkafor\tJun\t8a\n",
      });
}

TEST_CASE("headings are understood in many languages") {
  for (const char* header : {"Name;Vorname",
                             "Nachname;Rufname",
                             "NOM;PRENOM",
                             "Nom de l'élève;Prénom de l'élève",
                             "Nom de famille;Prénom",
                             "Apellido(s);Nombre",
                             "Cognoms;Nom",
                             "Sobrenome;Nome",
                             "Apelido;Nome",
                             "Cognome;Nome",
                             "Naam;Voornaam",
                             "Efternamn;Förnamn",
                             "Etternavn;Fornavn",
                             "Efternavn;Fornavn(e)",
                             "Nazwisko;Imię",
                             "Nazwisko ucznia;Imiona",
                             "Příjmení;Jméno",
                             "Příjmení;Křestní jméno",
                             "Vezetéknév;Keresztnév",
                             "Nume;Prenume",
                             "Prezime;Ime",
                             "Soyadı;Adı",
                             "SOYADI;ADI",
                             "Фамилия;Имя",
                             "Επώνυμο;Όνομα",
                             "姓;名",
                             "Last;First",
                             "Name;First name"}) {
    check_each_gives("Mia Lind|Jun Okafor", {header + "\nLind;Mia\nOkafor;Jun\n"s});
  }
  for (const char* header : {"Élèves", "Élève", "Nom et prénom", "Alunno", "Cognome e nome", "Uczeń", "Žák", "Elev",
                             "Nazwisko i imię", "Příjmení a jméno", "Schüler/in", "Navn", "Nimi", "Nombre completo"}) {
    check_each_gives("LIND Mia|OKAFOR Jun", {header + ";?\nLIND Mia;1.2.2013\nOKAFOR Jun;3.4.2013\n"s});
  }
  CHECK(roster_names("Roepnaam;Voornamen;Tussenvoegsel;Achternaam\nMia;Amelia Eva;van der;Lind\nJun;Jun;;Smit\n") ==
        "Mia van der Lind|Jun Smit");
  check_each_gives("Ana Paz de Soto|Leo Gil",
                   {
                       "Alumno/a,Primer apellido,Segundo apellido,Nombre,Nombre Primer tutor\n"
                       "\"Paz de Soto, Ana\",Paz,de Soto,Ana,Eva\n\"Gil, Leo\",Gil,,Leo,Luz\n",
                       "Alumno/a,Unidad\n\"Paz de Soto, Ana\",1A\n\"Gil, Leo\",1A\n",
                       "Apellidos, Nombre;Grupo\nPaz de Soto, Ana;1A\nGil, Leo;1A\n",
                   });
}
// NOLINTEND(bugprone-suspicious-missing-comma)

TEST_CASE("a pupil's row is never taken for the header, or for a total") {
  CHECK(roster_names("First name,Last name\nMia,Lind\nJun,Player\nBo,Last\nSok,Mean\n") ==
        "Mia Lind|Jun Player|Bo Last|Sok Mean");
  CHECK(roster_names("Surname,Forename,Role\nDate,Mia,Student\nŽák,Jun,Student\n") == "Mia Date|Jun Žák");
  CHECK(roster_names("Mia\nPlayer\nJun\n") == "Mia|Player|Jun");
  CHECK(roster_names("Mia Lind\nPlayer\nJun Okafor\n") == "Mia Lind|Player|Jun Okafor");
  CHECK_HAS(roster_notices("Mia\nPlayer\nJun\n"), R"(Row 2: "Player" is kept as a name)");
  CHECK(roster_names("Name,Role,Contact\nMia,Student,Email\nJun,Student,Phone\n") == "Mia|Jun");
  CHECK(roster_names("Ada\nBo\nCy\nName\nZoë\n") == "Ada|Bo|Cy|Zoë");
  for (const char* file :
       {"Mia,Lind\nJun,Player\nBo,Pike\n", "Jun,Player\nMia,Lind\n", "Player,Jun,7b\nLind,Mia,7b\n",
        "Mia,Lind,Student\nJun,Okafor,Student\n", "Mia Lind,Student\nJun Okafor,Teacher\n",
        "Jun,Last,j@x.test\nMia,Lind,m@x.test\n", "Mia,Player,No,No\nJun,Lind,Yes,No\n", "Jun,Player\nAna,Paz Gil\n",
        "Student,Mia,Lind\nStudent,Jun,Okafor\n", "Žák;Jan;12\nNovák;Petr;13\n"}) {
    CAPTURE(file);
    CHECK_HAS(roster_names(file), "no header says");
  }
  CHECK_HAS(roster_notices("Player\nMia\n"), "Row 1 was taken for the header: Player");
}

TEST_CASE("unclear columns are refused, and choosing them settles it") {
  const std::string headless = "Lovelace, Ada\nTuring, Alan\n";
  CHECK(is_refused_for(sheets::Cause::unclear_columns, headless));
  CHECK(sheets::read_roster(headless).table.list_of_columns() == "Its columns are 1 (Lovelace, …), 2 (Ada, …).");
  CHECK(roster_names(headless, {"2,1"}) == "Ada Lovelace|Alan Turing");
  CHECK_HAS(roster_notices(headless, {"2,1"}), "No header was found");
  CHECK(roster_names("Lovelace, Ada\t7b\nTuring, Alan\t7b\n", {"1"}) == "Lovelace, Ada|Turing, Alan");

  const std::string foreign = "7b\nCyfenw;Enw cyntaf\nLind;Mia\n";
  CHECK(is_refused_for(sheets::Cause::unclear_columns, foreign));
  CHECK(roster_names(foreign, {"enw cyntaf, Cyfenw"}) == "Mia Lind");
  CHECK(roster_names("Kind;Klasse\nMia;7b\n", {"1"}) == "Mia");
  CHECK_HAS(roster_names("Name, Vorname;Klasse\nLind, Mia;7b\n", {"Name, Vorname"}), R"(no column "Name")");
  CHECK(roster_names("Name, Vorname;Klasse\nLind, Mia;7b\n", {"1"}) == "Mia Lind");
  CHECK(roster_names("Name;Vorname\nLind;Mia\n", {"Name,2"}) == "Lind Mia");

  CHECK_HAS(roster_names("Name,Name\nAda,Bo\n"), "not clear which columns hold the names");
  CHECK_HAS(roster_names("Students\nMia,Lind\n"), "no header says");
  CHECK_HAS(roster_names("Surname,Enw\nLind,Mia\n"), "not clear");
  CHECK_HAS(roster_names("identifier,github_username,name\ns17,ml,\n"), "not clear");
  CHECK_HAS(roster_notices("Cyfenw,First name\nLind,Mia\n"), R"(column 2 "First name" alone, and may not be whole)");
  CHECK_HAS(roster_notices("First name,Last name\n,Lind\n"), "may not be whole");
  CHECK_HAS(roster_names("Name,Name\nAda,Bo\n", {"Name"}), R"(more than one column "Name")");
  CHECK_HAS(roster_names("Name\nAda\n", {"1,1"}), "chosen twice");
  for (const char* columns : {"0", "2", "Nom", "99999999999999999999999"})
    CHECK_HAS(roster_names("Name\nAda\n", {columns}), "has no column");
}

TEST_CASE("a list that only a guess could read is refused, and is read rightly once its columns are chosen") {
  struct Case {
    std::string file;
    std::string columns;
    std::string names;
  };
  for (const auto& [file, columns, names] : {
           Case{"Mia Lind,\n,Jun Okafor\n", "1,2", "Mia Lind|Jun Okafor"},
           Case{"Pupil,Surname\nMia,Lind\n", "1,2", "Mia Lind"},
           Case{"Pupil,Forename,Surname\nLind Mia,Mia Eva,Lind\n", "2,3", "Mia Eva Lind"},
       }) {
    CAPTURE(file);
    CHECK(is_refused_for(sheets::Cause::unclear_columns, file));
    CHECK(roster_names(file, {columns}) == names);
  }
}

TEST_CASE("each row that is left out is reported, and the others are kept") {
  const std::string longest(limits::name_characters, 'x');
  const std::string file = "List\r\n\r\nName,Class\r\nAda,7b\r\n,7b\r\n" + longest + ",7b\r\n" + longest +
                           "y,7b\r\nB\x1B[2Jo,7b\r\n#REF!,7b\r\nTotal,5\r\n";
  CHECK(roster_names(file) == "Ada|" + longest);
  CHECK(roster_left_out(file) ==
        "Row 1 is left out, as it is above the header: List|"
        "Row 5 is left out, as it has no name: 7b|"
        "Row 7 is left out, as the name must be at most 64 characters long: " +
            longest +
            "y | 7b|"
            "Row 8 is left out, as the name must have no control or direction-changing characters: B?[2Jo | 7b|"
            "Row 9 is left out, as its name is a formula with no result: #REF! | 7b|"
            "Row 10 is left out, as it is a title, a total or a note: Total | 5");
  const std::string namesakes = "Name,Email\nBo,a@x.test\nBo,b@x.test\nBo,a@x.test\n";
  CHECK(roster_names(namesakes) == "Bo|Bo");
  CHECK_HAS(roster_left_out(namesakes), "Row 4 is left out, as it repeats the name and the email address of row 2");
  const std::string two_tables = "Name,Class\nAda,7b\n\nClass,Teacher,Room,Notes\n7b,Pike,12\n";
  CHECK(roster_names(two_tables) == "Ada");
  CHECK_HAS(roster_left_out(two_tables), "Row 5 is left out, as it is in another table");
}

TEST_CASE("a row that is doubtful is kept, with a notice") {
  CHECK(roster_names("Ada\n\nBo\nADA\n") == "Ada|Bo|ADA");
  CHECK_HAS(roster_notices("Ada\n\nBo\nADA\n"), R"(Rows 1 and 4 both have "ADA")");
  CHECK_HAS(roster_notices("Chess club\n\nAda\nBo\n"), "stands apart like a title");
  CHECK(roster_notices("Name;Vorname;Klasse\nLind;Zoë;7b\n").empty());
}

TEST_CASE("given names of several words are not taken for whole names") {
  check_each_gives("Eva Luz Soto Rey", {"Nombre,1º Apellido,2º Apellido\nEva Luz,Soto,Rey\n",
                                        "Nombres;Ap. Paterno;Ap. Materno\nEva Luz;Soto;Rey\n",
                                        "RUT;Paterno;Materno;Nombres\n3-5;Soto;Rey;Eva Luz\n"});
  CHECK_HAS(roster_notices("Nombre,Linaje\nEva Luz,Soto\n"), "may not be whole");
  CHECK_HAS(roster_notices("Full name,,Class\nLe Thi,Mai,8a\n"), "may not be whole");
  CHECK(roster_notices("Name,House\nMia Lind,Red\n").empty());
  CHECK_HAS(roster_names("Mia,Paterno\nJun,Okafor\n"), "no header says");
}

TEST_CASE("a parent's name is not taken for the pupil's") {
  for (const char* file :
       {"Pupil,Title,Forename,Surname\nMia Lind,Mr,Al,Lind\n", "Student name,Forename,Surname\nMia Lind,Al,Lind\n",
        "Schüler;Anrede;Vorname;Name\nLind, Mia;Herr;Al;Lind\n", "Pupil,Relationship,Name\nMia Lind,Father,Al Lind\n",
        "Pupil,Surname\nMia Lind,Pike\n", "Pupil,Name\n\"Lind, Mia\",\"Lind, Al\"\n"}) {
    CAPTURE(file);
    CHECK(is_refused_for(sheets::Cause::unclear_columns, file));
    CHECK_HAS(roster_names(file, {"1"}), "Mia");
  }
  CHECK(roster_names("Pupil,Forename,Surname\nLind Mia Eva,Mia Eva,Lind\n") == "Mia Eva Lind");
}

TEST_CASE("a surname column that is mostly empty gives way to a full one") {
  CHECK(roster_names("Nom de naissance;Nom;Prénom\n;Lind;Mia\nRoy;Okafor;Jun\n") == "Mia Lind|Jun Okafor");
}

TEST_CASE("averages and counts under a table are left out") {
  for (const char* footer : {"Gesamtdurchschnitt,,4", "Moyenne globale,,4", "Promedio general,,4", "Media generale,,4",
                             "Merched : 1,,", "Boys: 0,Girls: 1,"}) {
    const std::string file = "Surname,Forename,Mark\nLind,Mia,4\n"s + footer;
    CAPTURE(file);
    CHECK(roster_names(file) == "Mia Lind");
    CHECK_HAS(roster_left_out(file), "Row 3 is left out");
  }
}

TEST_CASE("a name that is unlike the others has a notice") {
  CHECK(roster_notices("Surname,Forename,Mark\nLind,Mia,4\nCyfartaledd,,4\n") ==
        R"(Row 3: "Cyfartaledd" is only half a name, and is kept.)");
  CHECK_HAS(roster_notices("Name,Email,Mark\nMia Lind,m@x.test,4\nCyfartaledd,,4\n"), "alone has no email address");
  CHECK_HAS(roster_notices("Mia\nAthro: Al Pike\n"), R"(Row 2: "Athro: Al Pike" has a colon)");
  CHECK_HAS(roster_notices("Mia\nj@x.test\n"), R"(Row 2: "j@x.test" has an @)");
  CHECK_HAS(roster_notices("Mia\nJun\n2 o blant\n"), R"(Row 3: "2 o blant" has digits)");
  CHECK(roster_notices("bot1\nbot2\nMia\n").empty());
  CHECK(roster_notices("Voornaam,Tussenvoegsel,Achternaam\nMia,de,Vos\nJun,,Smit\n").empty());
}

TEST_CASE("an address after a name is not part of it") {
  check_each_gives("Mia Lind|Jun Okafor",
                   {"Mia Lind <m@x.test>;\nJun Okafor<j@x.test>\n", "Mia Lind (m@x.test)\nJun Okafor - j@x.test\n"});
}

TEST_CASE("columns may be lined up with spaces") {
  const std::string header = "Surname     Forename  Class\n";
  CHECK(roster_names(header + "de Vos      Mia Eva   8a\n Okafor     Jun       8a  \n") == "Mia Eva de Vos|Jun Okafor");
  CHECK_HAS(roster_names(header + "Lind                  8a\n"), "row 2 does not fit the header");
  CHECK_HAS(roster_names("Lind     Mia  8a\nOkafor   Jun  8a\n"), "no header says");
  CHECK(roster_names("Student      Forename\nLind, Mia    Mia\nOkafor, Jun  Jun\n") == "Lind, Mia|Okafor, Jun");
  CHECK(roster_names("Mia  Lind\nJun  Okafor\n") == "Mia Lind|Jun Okafor");
}

TEST_CASE("text is UTF-8 unless a byte-order mark or the user says otherwise, and nothing is guessed") {
  const std::string polish = "Name\r\nIda\r\nPawe\xB3 W\xB9s\r\n";
  for (const char* encoding : {"", "UTF-8"}) {
    CHECK(is_refused_for(sheets::Cause::wrong_encoding, polish, {.encoding = encoding}));
    CHECK_HAS(roster_names(polish, {.encoding = encoding}), "line 3 is not UTF-8");
  }
  CHECK_HAS(roster_names("Ida\rBo\rZo\xEB"), "line 3 is not UTF-8");
  CHECK_HAS(roster_names("Ida\nZo\xC3"), "line 2 is not UTF-8");
  CHECK_HAS(roster_names("Ida\nZo\x81\n", {.encoding = "shift_jis"}), "line 2 is not shift_jis");
  CHECK(roster_names(polish, {.encoding = "windows-1250"}) == "Ida|Paweł Wąs");
  CHECK(roster_notices(polish, {.encoding = "cp1250"}).empty());

  CHECK(roster_names("\xEF\xBB\xBFZoë", {.encoding = "windows-1250"}) == "Zoë");
  CHECK_HAS(roster_names("\xEF\xBB\xBFIda\nZo\xEB\n"), "line 2 is not UTF-8, though the file's byte-order mark");
  CHECK_HAS(roster_names(utf16(u"\uFEFFIda\nBo", false) + 'x'), "line 2 is not UTF-16LE");
  CHECK(is_refused_for(sheets::Cause::wrong_encoding, utf16(u"Ida\n", true)));
  CHECK(roster_names(utf16(u"Zoë\n", true), {.encoding = "utf-16be"}) == "Zoë");
  for (const char* name : {"klingon", "../tables/x"})
    CHECK_HAS(roster_names(polish, {.encoding = name}), "is not known");
}

TEST_CASE("a name that lost a letter before its file was saved is refused") {
  CHECK_HAS(roster_names("Ida\nZo\uFFFD\n"), "Row 2 has \"Zo\uFFFD\", which lost a letter");
  CHECK(roster_names("Name,Notes\nIda,caf\uFFFD\n") == "Ida");
}

TEST_CASE("staff, parents and those who have gone are left out, unless there is nobody else") {
  const std::string file =
      "Name,Role,Status\nMia,Student,Active\nAl,Teacher,Active\nBo,Student,Withdrawn\nCy,Designer,Active\n";
  CHECK(roster_names(file) == "Mia");
  CHECK_HAS(roster_left_out(file), R"(Row 3 is left out, as it is listed as "Teacher")");
  CHECK(roster_names("Name,Role\nAl,Teacher\nEva,Parent\n") == "Al|Eva");
  CHECK(roster_names("Name,Role\nMia,Designer\nJun,Programmer\n") == "Mia|Jun");
  CHECK(roster_names("Name,Role,Status\nMia,Student,Active\nJun,Student,Team manager\n") == "Mia|Jun");
}

TEST_CASE("a name that a comma may have cut short is refused, until it is quoted or its column is chosen") {
  const std::string cut = "Name,Class\nLind, Mia,7b\n";
  CHECK_HAS(roster_names(cut), "Row 2 has more cells than the header");
  CHECK_HAS(roster_names("Club,Name\nChess, Go,Mia Lind\n"), "Row 2 has more cells than the header");
  CHECK(roster_names(cut, {"1"}) == "Lind");
  CHECK_HAS(roster_notices(cut, {"1"}), R"(Row 2: "Lind" is in a row with more cells than the header)");
  check_each_gives("Mia Lind", {"Name,Class\nMia Lind,7b,new\n", "First name,Last name,\nMia,Lind,absent\n",
                                "First name;Last name\nMia;Lind;absent\n"});
}

TEST_CASE("a header of unknown words is known by the numbers below it") {
  const std::string coded = "UID,LOGIN,LAST,CALLED,ROOM\n71,mlind,Lind,Mia,R1\n72,jokafor,Okafor,Jun,\n";
  const std::string welsh = "Rhif;Cyfenw;Enw cyntaf;Dosbarth\n1;Lind;Mia;7b\n2;Okafor;Jun;7b\n";
  CHECK(roster_names(coded, {"4,3"}) == "Mia Lind|Jun Okafor");
  CHECK(roster_names("Account,,Pupil data\n" + coded, {"4,3"}) == "Mia Lind|Jun Okafor");
  CHECK(roster_names(welsh, {"3,2"}) == "Mia Lind|Jun Okafor");
  for (const char* marks : {"Mia,absent\nJun,4\nBo,5\n", "Mia,absent,absent\nJun,4,4\nBo,5,5\n"})
    CHECK(roster_names(marks, {"1"}) == "Mia|Jun|Bo");
}

TEST_CASE("the delimiter of a long list is found, however many empty lines come first") {
  std::string file = std::string(300'000, '\n') + "Surname;Forename;Notes\n";
  for (int row = 0; row < 200; ++row) file += "Lind;Mia;\"" + std::string(1'900, ',') + "\"\n";
  CHECK(sheets::read_roster(file).names() == std::vector<std::string>(200, "Mia Lind"));
}

TEST_CASE("a roster that cannot be read names the cause") {
  CHECK_HAS(roster_names("Ada\n\"Bo\nCy\n"), "row 2 opens a quote");
  CHECK_HAS(roster_names("\xD0\xCF\x11\xE0...."), ".xls ");
  CHECK_HAS(roster_names("%PDF-1.7"), "a PDF");
  CHECK_HAS(roster_names("\xEF\xBB\xBF\n<html><table>"), "a web page");
  for (const char* file : {"", "Name\n\n", "Name,Mark\nTotal,0\n"}) CHECK_HAS(roster_names(file), "no names");
  CHECK_HAS(roster_names(std::string(sheets::roster_bytes + 1, '\n')), "more than 8 MiB");
  CHECK_HAS(roster_names(std::string(2'000, ',') + 'x'), "more than 2000 columns");
  std::string rows;
  while (rows.size() < 200'000) rows += "a\n";
  CHECK_HAS(roster_names(rows), "more than 50000 rows");
}

}  // namespace ttt::test
