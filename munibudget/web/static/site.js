// Every page works without this file. It adds type-ahead, and brings an outlined cell into view.

const TYPING_PAUSE_MS = 100;

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children); // Strings become text, never markup.
  return made;
}

// A combobox as in the ARIA Authoring Practices: the focus stays in the field.
function addTypeahead(box) {
  const input = box.querySelector("input");
  const asksForAuthority = "authorities" in box.dataset;
  const list = element("div", { id: `${input.id}-list`, role: "listbox", "aria-label": input.placeholder });
  let timer, request, active = -1;

  const links = () => [...list.querySelectorAll("[href]")];

  function activate(index) {
    active = index;
    links().forEach((link, each) => link.setAttribute("aria-selected", each === index));
    input.setAttribute("aria-activedescendant", links()[index]?.id ?? "");
  }

  function show(options) {
    list.replaceChildren(...options);
    list.hidden = options.length === 0;
    input.setAttribute("aria-expanded", !list.hidden);
    activate(-1);
  }

  function close() {
    clearTimeout(timer);
    request?.abort();
    show([]);
  }

  function addressOf(suggestion) {
    if (!asksForAuthority) return suggestion.url;
    const question = new URLSearchParams(new FormData(input.form));
    question.set("q", suggestion.muni_id);
    return `${input.form.action}?${question}`;
  }

  function option(suggestion, index) {
    const attributes = { id: `${list.id}-${index}`, role: "option", tabindex: -1, href: addressOf(suggestion) };
    return element("a", attributes, element("bdi", {}, suggestion.label), element("small", {}, suggestion.detail));
  }

  async function suggest() {
    request = new AbortController();
    const query = new URLSearchParams({ q: input.value, language: document.documentElement.lang });
    // The reader's town and year go along.
    for (const kept of input.form.querySelectorAll("[type=hidden]")) query.set(kept.name, kept.value);
    try {
      const response = await fetch(`/api/suggest?${query}`, { signal: request.signal });
      const found = (await response.json()).filter((each) => each.muni_id || !asksForAuthority);
      const none = element("small", { role: "option", "aria-disabled": true }, box.dataset.none);
      show(found.length || !asksForAuthority ? found.map(option) : [none]);
    } catch (error) {
      if (error.name !== "AbortError") show([]); // The form still submits.
    }
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    request?.abort();
    activate(-1);
    if (input.value.trim()) timer = setTimeout(suggest, TYPING_PAUSE_MS);
    else close();
  });
  input.addEventListener("keydown", (event) => {
    const count = links().length;
    if (event.key === "ArrowDown" && count) activate((active + 1) % count);
    else if (event.key === "ArrowUp" && count) activate((active < 1 ? count : active) - 1);
    else if (event.key === "Enter" && active >= 0) links()[active].click();
    else if (event.key === "Escape" && !list.hidden) close();
    else return;
    event.preventDefault();
  });
  input.addEventListener("blur", close);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // Or the blur would eat the click.

  input.setAttribute("role", "combobox");
  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", list.id);
  box.append(list);
  close();
}

function centre(cell) {
  const frame = cell.closest(".scroll");
  const inner = cell.getBoundingClientRect(), outer = frame.getBoundingClientRect();
  // High in its frame, since the frame's foot may be below the screen's.
  frame.scrollBy(
    inner.left + inner.width / 2 - (outer.left + outer.width / 2),
    inner.top - (outer.top + outer.height / 3),
  );
}

document.querySelectorAll(".typeahead").forEach(addTypeahead);
const outlined = document.querySelectorAll(".outlined");
outlined.forEach(centre);
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") {
  outlined[0]?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
