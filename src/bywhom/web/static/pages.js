// What scripts add to the pages. Everything can be read, and every form sent, without them.

document.documentElement.classList.add("scripted");

// By the second click of a double click, the next question may be under the pointer.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form[method=post] button, .doubts a")) event.preventDefault();
}, true);

document.addEventListener("click", (event) => {
  if (!event.target.closest("#notices [data-closes]")) return;
  event.preventDefault();
  document.getElementById("notices").replaceChildren();
});

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input, select, textarea");
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]`)?.click();
});

// Browsers leave a cell that is partly in view where it is, even behind the fixed column.
document.addEventListener("focusin", (event) => {
  if (event.target.matches(".scrolls td :focus-visible, .scrolls thead :focus-visible")) {
    event.target.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
});

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (detail.requestConfig.verb === "get") document.querySelector(".paragraph .editor :is(textarea, select)")?.focus();
});

document.addEventListener("selectionchange", () => {
  const field = document.querySelector("[data-takes-selection]");
  const selection = document.getSelection();
  if (!field || selection.isCollapsed) return;
  if (!field.closest(".paragraph").querySelector("p").contains(selection.anchorNode)) return;
  const copy = selection.getRangeAt(0).cloneContents();
  copy.querySelectorAll("sup, .margin, .editor").forEach((note) => note.remove());
  field.value = copy.textContent.trim();
});

document.addEventListener("htmx:sendError", () => {
  const notice = Object.assign(document.createElement("p"), {
    className: "notice warning",
    role: "alert",
    textContent: "bywhom does not answer, so nothing was changed. Start it again, and open the address that it prints.",
  });
  document.getElementById("notices").replaceChildren(notice);
});

const dropzone = document.querySelector(".dropzone");
if (dropzone) {
  const field = dropzone.querySelector("[type=file]");
  const send = () => {
    const bytes = [...field.files].reduce((sum, file) => sum + file.size, 0);
    const isTooMuch = bytes > Number(dropzone.dataset.mostBytes);
    field.setCustomValidity(isTooMuch ? "That is over the limit. Send the files in parts." : "");
    if (!field.reportValidity()) return;
    dropzone.querySelector("strong").textContent = "Copying the files…";
    dropzone.submit();
  };
  field.addEventListener("change", send);
  for (const name of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dragging", name === "dragover");
      if (name !== "drop") return;
      field.files = event.dataTransfer.files;
      send();
    });
  }
}
