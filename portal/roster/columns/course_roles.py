"""Tells from a course role or a status, as a file spells it, whether a row is a student's."""

import re
from enum import Enum, auto

from portal.roster.columns.headers import plain, plain_words


class CourseRoleCategory(Enum):
    """What a course role in a file says about its person."""

    STUDENT = auto()
    NOT_STUDENT = auto()
    UNKNOWN = auto()


def _beginnings(text: str) -> tuple[str, ...]:
    """Lists the beginnings of words, in the form that `str.startswith` takes."""
    return tuple(plain_words(text))


_TEACHING = _beginnings("""
    teach instruct assist manager tutor lectur professor profesor professeur grader marker
    demonstrat trainer dozent lehr enseignant tuteur gestionnaire docent gestor
    ayudante asistent nauczyciel prowadz učitel öğretmen преподават учитель
    ассистент 教师 助教 教員 교수 조교
""")
_STUDYING = _beginnings("""
    student learner pupil undergrad graduate postgrad studierend teilnehm schüler estudiant
    estudante alumno alumna aluno aluna étudiant élève öğrenci студент 学生 學生 학생
""")
_OTHERS = _beginnings("""
    staff faculty employee admin observer designer guest coordinat librarian alumni mitarbeit
    personnel gast invit
""")
_TEACHING_ABBREVIATIONS = ("ta", "gta", "uta", "gsi", "prof")
_LEFT = _beginnings("""
    drop withdr waitlist waitinglist cancel deleted unenrol deregist notenrol notregist inactive
    suspended abgemeldet exmatrikuliert warteliste dadodebaja retirado désinscrit
""")


def classify_course_role(course_role: str) -> CourseRoleCategory:
    """Tells whether a course role, as a file spells it, is a student's.

    A cell may list several. A student who also teaches is staff, but one with another job is not.
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", course_role)  # Canvas writes "TaEnrollment"
    words = [plain(word) for word in re.split(r"[\s,;/|_#()-]+", spaced)]
    if any(word.startswith(_TEACHING) or word in _TEACHING_ABBREVIATIONS for word in words):
        return CourseRoleCategory.NOT_STUDENT
    if any(word.startswith(_STUDYING) for word in words):
        return CourseRoleCategory.STUDENT
    if any(word.startswith(_OTHERS) for word in words):
        return CourseRoleCategory.NOT_STUDENT
    return CourseRoleCategory.UNKNOWN


def has_left(status: str) -> bool:
    """Whether a registrar's status says that the student is not, or no longer, in the course."""
    return plain(status).startswith(_LEFT)
