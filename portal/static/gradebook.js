// Shows a mark's parts beside its cell, and moves between marks with the arrow keys.
// Without it, each mark is a link to a page of its parts.
(() => {
  const body = document.querySelector(".gradebook tbody");
  if (!body) return;
  const popover = document.querySelector("#mark-popover");
  const grid = [...body.rows].map((row) => [...row.querySelectorAll("a")]);
  const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const GAP = 8;
  let opened = null;

  // Sorting loads the page afresh, which would leave the sorted column off to the right.
  const sheet = body.closest(".sheet");
  const sorted = sheet.querySelector("thead tr:last-child [aria-sort]");
  if (sorted) sheet.scrollLeft = sorted.offsetLeft + sorted.offsetWidth - sheet.clientWidth * 0.8;

  // The table is one stop for Tab, not a thousand.
  let stop = grid[0][0];
  grid.flat().forEach((link) => (link.tabIndex = link === stop ? 0 : -1));
  body.addEventListener("focusin", ({ target }) => {
    stop.tabIndex = -1;
    stop = target;
    stop.tabIndex = 0;
  });
  body.addEventListener("keydown", (event) => {
    if (!(event.key in MOVES) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [down, right] = MOVES[event.key];
    const row = event.target.closest("tr").sectionRowIndex;
    const next = grid[row + down]?.[grid[row].indexOf(event.target) + right];
    next?.focus({ preventScroll: true });
    next?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });

  function placeBeside(link) {
    const cell = link.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = popover;
    const fitsBelow = cell.bottom + height + GAP <= innerHeight;
    popover.style.top = `${Math.max(GAP, fitsBelow ? cell.bottom : cell.top - height)}px`;
    popover.style.left = `${Math.max(GAP, Math.min(cell.right, innerWidth - GAP) - width)}px`;
  }

  async function partsAt(address) {
    try {
      const answer = await fetch(address, { headers: { "X-Requested-With": "fetch" } });
      return new DOMParser().parseFromString(await answer.text(), "text/html").querySelector("#one-mark");
    } catch {
      return null;
    }
  }

  async function open(link) {
    opened = link;
    const parts = await partsAt(link.href);
    if (opened !== link) return;
    // The page itself says what is wrong, or asks to sign in again.
    if (!parts) return location.assign(link.href);
    popover.replaceChildren(parts);
    link.focus({ preventScroll: true }); // Safari does not, and closing gives the focus back to it
    popover.showPopover();
    placeBeside(link);
    link.ariaExpanded = "true";
    popover.focus({ preventScroll: true });
  }

  body.addEventListener("click", (event) => {
    const link = event.target.closest("td > a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    open(link);
  });
  popover.addEventListener("beforetoggle", ({ newState }) => {
    if (newState === "open") return;
    body.querySelector("[aria-expanded]")?.removeAttribute("aria-expanded");
    if (popover.contains(document.activeElement)) stop.focus({ preventScroll: true });
  });
})();
