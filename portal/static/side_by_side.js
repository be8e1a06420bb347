// Keeps the two sides of a similar pair level at their matches, and steps from match to match.
// Without it, each side scrolls alone and a match's number is a link to its twin.
(() => {
  const bar = document.querySelector(".match-bar");
  const sides = document.querySelector(".sides");
  const panes = [...sides.querySelectorAll(".pane")];
  const together = bar.querySelector("input");
  const READING_HEIGHT = 0.25; // of a pane: where the eye is taken to rest

  // Each match as its two anchors. One whose twin lies past the lines that are shown is left out.
  const matches = [...panes[0].querySelectorAll(".twin")]
    .map((left) => [left, panes[1].querySelector(`[data-match="${left.dataset.match}"]`)])
    .filter(([, right]) => right)
    .sort(([one], [other]) => one.dataset.match - other.dataset.match);
  let current = -1;
  // Where this script last put each pane, which tells its own scrolling from the reader's.
  const putAt = [0, 0];

  function topOf(match, side) {
    const pane = panes[side];
    return match[side].getBoundingClientRect().top - pane.getBoundingClientRect().top + pane.scrollTop;
  }

  function put(side, top) {
    panes[side].scrollTop = top;
    putAt[side] = panes[side].scrollTop;
  }

  // The two sides may have their matches in different orders, so only the nearest can be level.
  function follow(side) {
    const top = panes[side].scrollTop;
    if (top === putAt[side]) return;
    putAt[side] = top;
    if (!together.checked) return;
    const eye = top + panes[side].clientHeight * READING_HEIGHT;
    const distance = (match) => Math.abs(topOf(match, side) - eye);
    const nearest = matches.toSorted((one, other) => distance(one) - distance(other))[0];
    put(1 - side, nearest ? top + topOf(nearest, 1 - side) - topOf(nearest, side) : top);
  }

  function show(index) {
    matches[current]?.forEach((anchor) => anchor.removeAttribute("aria-current"));
    current = index;
    const match = matches[current];
    const tops = [topOf(match, 0), topOf(match, 1)];
    const above = Math.min(...tops, panes[0].clientHeight * READING_HEIGHT);
    match.forEach((anchor, side) => {
      anchor.setAttribute("aria-current", "true");
      put(side, tops[side] - above);
    });
    bar.querySelector("[aria-live]").textContent = `Match ${current + 1} of ${matches.length}`;
    bar.scrollIntoView();
  }

  for (const button of bar.querySelectorAll("button")) {
    button.disabled = !matches.length;
    button.addEventListener("click", () => {
      const step = Number(button.dataset.step);
      const from = current < 0 && step < 0 ? 0 : current;
      show((from + step + matches.length) % matches.length);
    });
  }
  matches.forEach((match, index) => {
    match.forEach((anchor, side) => {
      anchor.addEventListener("click", (event) => {
        event.preventDefault();
        show(index);
        match[1 - side].focus({ preventScroll: true });
      });
    });
  });
  panes.forEach((pane, side) => pane.addEventListener("scroll", () => follow(side)));
  bar.querySelector("[aria-live]").textContent = `${matches.length} ${matches.length === 1 ? "match" : "matches"}`;
  // Two short scripts are both in view as they are, and need no empty room below them.
  const isLong = panes.some((pane) => pane.scrollHeight > pane.clientHeight);
  sides.classList.toggle("aligned", isLong);
  bar.hidden = false;
})();
