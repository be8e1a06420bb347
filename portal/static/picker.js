// Narrows a picker's list as one types, and says who is ticked. A tick outlasts the search.
// Without it, the page's own search narrows the list.
document.querySelectorAll("form .picker").forEach((picker) => {
  const search = picker.querySelector("[type=search]");
  const summary = picker.querySelector("[aria-live]");
  const fold = (text) => text.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase();
  const people = [...picker.querySelectorAll(".people label")].map((label) => ({
    label,
    box: label.querySelector("input"),
    name: label.querySelector("span").firstChild.textContent.trim(),
    text: fold(label.textContent),
  }));

  function update() {
    const words = fold(search.value).split(/[\s,]+/);
    for (const person of people) person.label.hidden = !words.every((word) => person.text.includes(word));
    const names = people.filter((person) => person.box.checked).map((person) => person.name);
    const nobody = people.every((person) => person.label.hidden) ? "Nobody matches. " : "";
    summary.textContent = nobody + (names.length ? `Picked: ${names.join(", ")}` : "");
  }

  // Enter ticks the only student who matches, and never sends the form half made.
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const found = people.filter((person) => !person.label.hidden);
    if (found.length !== 1) return;
    found[0].box.checked = true;
    search.value = "";
    update();
  });
  picker.addEventListener("input", update);
  search.closest("label").hidden = false;
  update();
});
