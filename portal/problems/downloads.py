"""The zip of a problem that a student may download."""

from fastapi import Response

from core.db.grading import CourseProblem
from core.services import Services
from portal.web.downloads import zip_response
from portal.web.exceptions import RefusedError
from problems.pinned_files import files_with_pins
from problems.stored import stored_problem
from problems.student_copy import student_copy


def student_package(services: Services, problem: CourseProblem) -> Response:
    """Sends the student's copy of a problem, once its visible datasets have been made."""
    version = problem.current
    blobs = services.blobs
    stored = stored_problem(files_with_pins(version.files, version.datasets), blobs)
    if any(each.visible and each.name not in version.datasets for each in stored.manifest.dataset):
        raise RefusedError("This problem's data is still being made. Try again in a minute.", 409)
    return zip_response(problem.slug, student_copy(stored, version.datasets, blobs))
