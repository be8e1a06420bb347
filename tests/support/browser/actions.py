"""What a person does on a page in Chromium."""


def click(page, name):
    """Presses the button that has exactly this name."""
    page.get_by_role("button", name=name, exact=True).click()


def picked_files(contents):
    """Turns contents by name into what Playwright gives to a file input."""
    return [
        {"name": name, "mimeType": "text/plain", "buffer": content}
        for name, content in contents.items()
    ]


def upload(page, files, problem_url, anyway=True):
    """Submits paths, or contents by name, from a problem's page.

    With `anyway` it passes any warning, since another test may have sent the same files.
    """
    page.goto(problem_url)
    if isinstance(files, dict):
        files = picked_files(files)
    page.locator("input[name=files]").set_input_files(files)
    page.get_by_role("button", name="Submit for grading").click()
    page.locator("main:not(:has(#upload)), #upload [role=alert]").wait_for(timeout=120_000)
    page.wait_for_load_state()
    if anyway and page.locator(".upload-warning").count():
        click(page, "Submit anyway")
