// The page's only script. It counts a text's bytes as the server will: normalised, with its markers.
const READ_ALOUD_BYTES = 20;

function bytesIn(form: HTMLFormElement): number {
  const typed = form.querySelector("textarea")?.value ?? "";
  const words = typed
    .normalize("NFC")
    .replace(/[\s\u0085]+/g, " ")
    .trim();
  const markers = [...form.querySelectorAll<HTMLInputElement>("input[data-bytes]")]
    .filter((input) => (input.type === "checkbox" ? input.checked : input.value))
    .reduce((sum, input) => sum + Number(input.dataset.bytes), 0);
  return new TextEncoder().encode(words).length + markers;
}

for (const counter of document.querySelectorAll<HTMLElement>("[data-limit]")) {
  const form = counter.closest("form");
  if (!form) continue;
  const limit = Number(counter.dataset.limit);
  const count = (): void => {
    const left = limit - bytesIn(form);
    counter.textContent =
      left < 0 ? `${-left} over the limit of ${limit} bytes` : `${left} of ${limit} bytes left`;
    counter.classList.toggle("problem", left < 0);
    // Read aloud only when it matters, not at every key.
    counter.ariaLive = left < READ_ALOUD_BYTES ? "polite" : "off";
  };
  form.addEventListener("input", count);
  addEventListener("pageshow", count);
  count();
}
