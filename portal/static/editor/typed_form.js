// One form that is saved as it is typed. portal/authoring/autosave.py is the other end.

export class TypedForm {
  constructor(element) {
    this.element = element;
    this.fields = JSON.parse(element.dataset.fields).filter((name) => this.#control(name));
    this.writer = [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    this.sequence = 0;
    this.answered = 0;
    // Each field that is not known to be saved, with the number of its latest change.
    this.edited = new Map(JSON.parse(element.dataset.unsaved ?? "[]").map((name) => [name, 0]));
    // It names an earlier page's unsaved text, which this form takes over with its first request.
    this.resumes = this.#control("resumes").value;
  }

  get isWaiting() {
    return this.sequence > this.answered;
  }

  get note() {
    return this.element.querySelector("[data-note]");
  }

  // Lists the fields that were typed into before this script ran.
  typedEarly() {
    return this.fields.filter((name) => {
      const control = this.#control(name);
      if (control.type === "checkbox") return control.checked !== control.defaultChecked;
      if (control.options) return control.selectedIndex !== Math.max(0, [...control.options].findIndex((each) => each.defaultSelected));
      return control.value !== control.defaultValue;
    });
  }

  noteEdit(name) {
    this.edited.set(name, ++this.sequence);
  }

  request() {
    const texts = Object.fromEntries([...this.edited.keys()].map((name) => [name, textOf(this.#control(name))]));
    const request = { form: this.element.dataset.form, writer: this.writer, sequence: this.sequence, resumes: this.resumes, texts };
    for (const name of ["form_stamp", "of", "among"]) {
      if (this.#control(name)) request[name] = this.#control(name).value;
    }
    return request;
  }

  // Takes the answer to a request. No field is written to that is in use, so the caret stays.
  takeAnswer(request, answer, parts) {
    this.answered = Math.max(this.answered, request.sequence);
    const isFault = parts.querySelector("[data-is-fault]") !== null;
    for (const name of Object.keys(request.texts)) {
      const isSaved = !answer.unsaved.includes(name);
      this.#control(name).ariaInvalid = !isSaved && isFault ? "true" : null;
      if (isSaved && name in answer.written) this.#stamp(name, answer.written[name]);
      if (isSaved && this.edited.get(name) <= request.sequence) this.edited.delete(name);
    }
    for (const [name, { value, hash }] of Object.entries(answer.changed)) {
      const isInUse = this.edited.has(name) || this.#control(name) === document.activeElement;
      if (this.fields.includes(name) && !isInUse) this.#replace(name, value, hash);
    }
    for (const [name, value] of Object.entries(answer.identity)) this.#control(name).value = value;
    this.#control("resumes").value = answer.resumes;
    // What a press of Save was refused for is mended by now, unless it was a file.
    const hasFile = this.element.querySelector("[type=file]")?.files.length;
    if (!answer.unsaved.length && !hasFile) this.element.querySelector(".refusal")?.remove();
  }

  // Settles a field that somebody else changed too, for this person's text or for theirs.
  settle({ name, value, hash }, keepsOwn) {
    if (keepsOwn) this.#stamp(name, hash);
    else this.#replace(name, value, hash);
    this.noteEdit(name);
  }

  #replace(name, value, hash) {
    const control = this.#control(name);
    if (control.type === "checkbox") control.checked = Boolean(value);
    else control.value = value;
    if ("codeEditor" in control.dataset) window.codeEditor.refresh(control);
    control.dispatchEvent(new Event("replaced"));
    this.#stamp(name, hash);
  }

  // Notes which value of a field this form has seen, as portal/web/stamps.py writes it.
  #stamp(name, hash) {
    const stamp = this.#control("form_stamp");
    stamp.value = JSON.stringify({ ...JSON.parse(stamp.value), [name]: hash || undefined });
  }

  #control(name) {
    return this.element.querySelector(`[name="${CSS.escape(name)}"]`);
  }
}

function textOf(control) {
  if (control.type === "checkbox") return control.checked ? "on" : "";
  return control.value;
}
