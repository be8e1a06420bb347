// Sends a form as soon as a whole folder or a zip is in its drop zone. Loose files wait for more.
for (const form of document.querySelectorAll("form[data-send-on-drop]")) {
  let before = 0;
  form.addEventListener("drop-zone:change", ({ detail: { paths, fault } }) => {
    const top = paths[0]?.split("/")[0];
    const isFolder = paths.every((path) => path.startsWith(`${top}/`));
    const isZip = paths.length === 1 && /\.zip$/i.test(paths[0]);
    const isFirst = before === 0 && paths.length > 0;
    before = paths.length;
    if (isFirst && !fault && (isFolder || isZip)) form.requestSubmit();
  });
}
