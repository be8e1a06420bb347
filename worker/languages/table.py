"""Every language, by the name that `core/uploads/languages.py` gives it."""

from worker.languages.java.language import JAVA
from worker.languages.language import Language
from worker.languages.python.language import PYTHON
from worker.languages.scala.language import SCALA

LANGUAGES: dict[str, Language] = {"Python": PYTHON, "Java": JAVA, "Scala": SCALA}
SIMILARITY_FORMS = {name: each.similarity_form for name, each in LANGUAGES.items()}
