"""What the columns of a class list are called, in the systems and languages that people use."""

import re
import unicodedata
from enum import StrEnum


class Field(StrEnum):
    """What a column can be taken for."""

    NAME = "name"
    FIRST_NAME = "first-name"
    LAST_NAME = "last-name"
    ID = "id"
    EMAIL = "email"
    LOGIN = "login"
    SECTION = "section"
    TEAM = "team"
    COURSE_ROLE = "role"
    """As the file spells it, such as "Teacher" or "TaEnrollment"."""
    STATUS = "status"
    CANVAS_ID = "canvas-id"

    @property
    def label(self) -> str:
        """The field's name on a page, such as "First name" or "Canvas ID"."""
        return self.replace("-", " ").capitalize().replace("Id", "ID").replace(" id", " ID")


# A student needs one of these, to sign in with.
KEY_FIELDS = (Field.ID, Field.EMAIL, Field.LOGIN)


def plain(text: str) -> str:
    """Keeps only the letters, in lower case and without accents, so that words can be compared."""
    folded = unicodedata.normalize("NFKD", text).casefold()
    return "".join(filter(str.isalpha, folded)).replace("\N{LATIN SMALL LETTER DOTLESS I}", "i")


def plain_words(text: str) -> list[str]:
    """Splits text at its spaces, and makes each word `plain`."""
    return [plain(word) for word in text.split()]


# Moodle lists all of a student's groups under these, with commas between them.
GROUP_LISTS = plain_words("groups gruppen grupos groupes gruppi groepen grupy skupiny группы 小组")
# Columns of logins, which some directories fill with email addresses.
_LOGINS = """
    sisloginid loginid username login netid loginname samaccountname userprincipalname upn eppn
    edupersonprincipalname benutzername anmeldename nombredeusuario usuario nomdutilisateur
    gebruikersnaam nomeutente nazwaużytkownika логин 用户名
"""
LOGINS = plain_words(f"{_LOGINS} uid userid")

# An earlier spelling wins over a later one. Add new ones at the end, so that importing a file
# again takes the same column as before.
_SPELLINGS = {
    Field.ID: """
        sisuserid studentid idnumber studentnumber studentno rollnumber rollno roll srn usn prn
        registrationnumber regno matriculationnumber matrikelnummer idnummer numerodeid userid id
        idno useridno studentnum studentnr uin sid emplid puid orgdefinedid universityid campusid
        bannerid universityrollno registrationno registernumber registerno regdno enrollmentno
        enrollmentnumber enrolmentno enrolmentnumber admissionno admissionnumber matricno
        matricnumber matriculationno hallticketno employeenumber matrikelnr matrnr matricula
        matricola matricule numerodidentification numeroetudiant numerodetudiant noetudiant
        codiceidentificativo numerodeidentificação studentnummer numeralbumu nralbumu numerindeksu
        nrindeksu numerid učo öğrencino öğrencinumarasi nim mssv 学号 學號 学籍番号 학번 uid
    """,
    Field.LOGIN: _LOGINS,
    Field.EMAIL: """
        emailaddress email studentemail emailid mail emailadresse direcciondecorreo
        direcciondecorreoelectronico correoelectronico correo adressedecourriel adresseemail
        courriel mailid emailaddr emailadres adresemail indirizzoemail endereçodeemail eposta
        epostaadresi epost адресэлектроннойпочты электроннаяпочта почта 邮箱 电子邮件 電子郵件
        电子邮件地址 メールアドレス 이메일
    """,
    Field.FIRST_NAME: """
        firstname givenname forename first vorname nombre prenom firstnames givennames forenames
        fname namefirst nombres voornaam imię jméno křestníjméno förnamn fornavn etunimi ad adi
        имя 名
    """,
    Field.LAST_NAME: """
        lastname surname familyname last nachname apellidos apellido nomdefamille nom lname
        namelast familienname cognome sobrenome apelido achternaam nazwisko příjmení efternamn
        etternavn efternavn sukunimi soyad soyadi фамилия 姓 성
    """,
    Field.NAME: """
        fullname studentname name student displayname cn commonname names nameinfull
        lastnamefirstname lastfirst firstandlastname nameandsurname candidate participant learner
        vollständigername nombrecompleto nombreyapellidos apellidosynombre apellidosynombres alumno
        estudiante nomcomplet nomprénom nometprénom étudiant nome nomecompleto aluno naam namn navn
        nimi név nama imięinazwisko nazwiskoiimię jménoapříjmení adsoyad adisoyadi họvàtên họtên
        фио 姓名 氏名 名前 이름 성명
    """,
    Field.SECTION: """
        section class sections sec sectionname sectionno sectionnumber classsection labsection
        seccion sezione turma klasse 班级
    """,
    Field.TEAM: """
        team teamname group groups groupname gruppen grupos groupes teamno teamnumber teamid
        groupno groupnumber projectteam projectgroup gruppe grupo groupe équipe equipo gruppo
        gruppi groep groepen grupa grupy skupina skupiny группа группы 小组
    """,
    Field.COURSE_ROLE: """
        role roles courserole userrole rolename usertype accounttype enrollmenttype employeetype
        affiliation primaryaffiliation edupersonprimaryaffiliation edupersonaffiliation rolle
        rollen rol ruolo ruoli papel papéis rola роль роли 角色
    """,
    Field.STATUS: """
        enrollmentstatus enrolmentstatus registrationstatus regstatus enrollmentstate status
        statut estado stato
    """,
    Field.CANVAS_ID: "canvasuserid canvasid",
}
# By spelling, its field and its place among that field's spellings.
_RANKED = {
    spelling: (field, rank)
    for field, spellings in _SPELLINGS.items()
    for rank, spelling in enumerate(plain_words(spellings))
}
# As in "Student's first name" and "Name of the Candidate".
_WHOSE = re.compile(
    r"^(?:students?|candidates?|participants?|learners?)?(?:legal|official|primary)?"
    r"(?P<what>.+?)"
    r"(?:of(?:the)?(?:student|candidate)s?|del(?:alumno|estudiante)|deletudiant|doaluno)?$"
)
_SOMEBODY_ELSE = re.compile(
    "parent|guardian|father|mother|emergency|advis|mentor|supervis|tutor|teacher|instructor"
    "|faculty|manager|partner"
)
_LONGEST_HEADER = 80


def recognise(header: str) -> tuple[Field, int] | None:
    """Tells what a column of this name holds, and its rank. Of several, the lowest is taken."""
    # With digits or an @ it is a value, or an assignment such as Canvas's "Team (4711)".
    if not header or len(header) > _LONGEST_HEADER or re.search(r"[\d@]", header):
        return None
    header = header.replace("#", "no")
    if exact := _RANKED.get(plain(header)):
        return exact
    words = _WHOSE.match(plain(re.sub(r"[(（\[].*", "", header)))  # noqa: RUF001
    if words and words["what"] in _RANKED and not is_somebody_elses(header):
        field, rank = _RANKED[words["what"]]
        return field, len(_RANKED) + rank
    return None


def is_somebody_elses(header: str) -> bool:
    """Whether a column is about a parent or a teacher, and not about the student."""
    return bool(_SOMEBODY_ELSE.search(plain(header)))
