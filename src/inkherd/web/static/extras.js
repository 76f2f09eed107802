// Comforts only: every page works without this file.

const PAUSE_MS = 90;
const box = document.querySelector("#query");
const suggestions = document.querySelector("#suggestions");

// Offer the collection's words while Latin letters are typed.
if (suggestions) {
  let timer, asking;
  const ask = async () => {
    asking = new AbortController();
    const fields = new URLSearchParams(new FormData(box.form));
    try {
      const reply = await fetch(`${suggestions.dataset.source}?${fields}`, { signal: asking.signal });
      suggestions.innerHTML = reply.ok ? await reply.text() : "";
    } catch {
      // Overtaken by the next key, or the server has stopped: searching will say so.
    }
  };
  box.addEventListener("input", (event) => {
    clearTimeout(timer);
    asking?.abort();
    if (!event.isComposing) timer = setTimeout(ask, PAUSE_MS);
  });
  box.form.addEventListener("keydown", (event) => {
    const stops = [box, ...suggestions.querySelectorAll("a")];
    const place = stops.indexOf(event.target);
    const steps = place ? { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, Escape: -place } : { ArrowDown: 1 };
    const next = place >= 0 && !event.isComposing && !event.altKey && stops[place + steps[event.key]];
    if (next) {
      event.preventDefault();
      next.focus();
    }
  });
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input, textarea, select");
  if (box && event.key === "/" && !typing && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    box.focus();
    box.select();
  }
});

// Columns run sideways, so the wheel and the paging keys do too, until the text ends and the page moves on.
for (const columns of document.querySelectorAll(".columns[tabindex]")) {
  const advance = (event, distance) => {
    const room = distance < 0 ? columns.scrollLeft : columns.scrollWidth - columns.clientWidth - columns.scrollLeft;
    if (!distance || room < 1) return;
    event.preventDefault();
    columns.scrollBy(distance, 0);
  };
  const wheel = (event) => {
    const wholeInView = columns.getBoundingClientRect().top >= 0;
    if (wholeInView && !event.ctrlKey && Math.abs(event.deltaY) > Math.abs(event.deltaX)) {
      advance(event, event.deltaY * (event.deltaMode ? 32 : 1));
    }
  };
  columns.addEventListener("wheel", wheel, { passive: false });
  columns.addEventListener("keydown", (event) => {
    const screen = columns.clientWidth * 0.9;
    const whole = columns.scrollWidth;
    const distances = { PageDown: screen, PageUp: -screen, " ": event.shiftKey ? -screen : screen, Home: -whole, End: whole };
    advance(event, distances[event.key]);
  });
}

// In a long text, a match may be many screens away.
const matches = document.querySelector("#matches");
const marks = document.querySelectorAll("article p mark");
if (matches && marks.length) {
  let place = -1;
  matches.hidden = false;
  matches.querySelector("button").addEventListener("click", () => {
    marks[place]?.removeAttribute("aria-current");
    place = (place + 1) % marks.length;
    marks[place].setAttribute("aria-current", "true");
    marks[place].scrollIntoView({ block: "center", inline: "nearest" });
  });
}

// The clipboard keeps the narrow spaces before suffixes, but only secure pages may use it.
for (const button of document.querySelectorAll("[data-copies]")) {
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById(button.dataset.copies).textContent);
    button.textContent = button.dataset.done;
  });
}
