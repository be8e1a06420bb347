// Uploads a picture that is chosen, pasted or dropped, and shows it at the statement's cursor.
{
  const form = document.getElementById("add-picture");
  const statement = document.querySelector("textarea[name=markdown]");
  const status = form.querySelector("[role=status]");

  const insert = (markdown) => {
    statement.focus();
    // This command keeps the browser's own undo, which setting the value would clear.
    if (document.execCommand("insertText", false, markdown)) return;
    statement.setRangeText(markdown, statement.selectionStart, statement.selectionEnd, "end");
    statement.dispatchEvent(new Event("input", { bubbles: true }));
  };

  // Gives the Markdown that shows the file, from the page that answers the form.
  const upload = async (file) => {
    const body = new FormData(form);
    body.set("file", file);
    const answer = await fetch(form.action, { method: "POST", body });
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const path = new URL(answer.url).searchParams.get("added");
    if (!path) throw new Error(page.querySelector("[role=alert] p, [role=alert], main p")?.textContent);
    const list = page.getElementById("picture-list");
    document.getElementById("picture-list").replaceWith(list);
    // A new key, or the same picture could not be added again after it was removed.
    for (const field of page.querySelectorAll("#add-picture input[type=hidden]")) {
      form.elements[field.name].value = field.value;
    }
    return [...list.querySelectorAll("[data-picture]")].find((each) => each.dataset.picture === path).textContent;
  };

  const add = async (files) => {
    for (const file of files) {
      status.textContent = `Adding ${file.name}…`;
      try {
        insert(`${await upload(file)}\n`);
        status.textContent = `Added ${file.name}. Say in the brackets what it shows.`;
      } catch (error) {
        const reason = error instanceof TypeError ? "Check your connection, and try again." : error.message;
        status.textContent = `${file.name} was not added. ${reason}`;
        return;
      }
    }
  };

  const take = (event, transfer) => {
    // Cells copied from a spreadsheet come with a picture of themselves, and the text is meant.
    if (!transfer.files.length || transfer.types.includes("text/rtf")) return;
    event.preventDefault();
    add([...transfer.files]);
  };

  statement.addEventListener("paste", (event) => take(event, event.clipboardData));
  statement.addEventListener("drop", (event) => take(event, event.dataTransfer));
  form.elements.file.addEventListener("change", ({ target }) => add([...target.files]).then(() => (target.value = "")));
  form.querySelector("button").remove();
}
