"""The zip of a problem that a student may download."""

from fastapi import HTTPException, Response

from core.db.grading import CourseProblem
from core.services import Services
from portal.web.downloads import zip_response
from problems.stored import stored_problem
from problems.student_copy import student_copy


def student_package(services: Services, problem: CourseProblem) -> Response:
    version, blobs = problem.current, services.blobs
    stored = stored_problem(version.files, blobs)
    if any(each.visible and each.name not in version.datasets for each in stored.manifest.dataset):
        raise HTTPException(409, "This problem's data is still being made. Try again in a minute.")
    return zip_response(problem.slug, student_copy(stored, version.datasets, blobs))
