// Counts a text's bytes as the server will: normalised, with its markers.
const READ_ALOUD_BYTES = 20;
const MARKERS = ["pin", "past", "replaces", "from", "until", "every", "topic"];

function bytesIn(form: HTMLFormElement): number {
  const fields = new FormData(form);
  const valueOf = (name: string): string => (fields.get(name) as string | null) ?? "";
  const words = valueOf("text")
    .normalize("NFC")
    .replace(/[\s\u0085]+/g, " ")
    .trim();
  const markers = MARKERS.filter((name) => !["", "none"].includes(valueOf(name))).map((name) =>
    valueOf(name) === "on" ? `[${name}] ` : `[${name} ${valueOf(name)}] `,
  );
  return new TextEncoder().encode(markers.join("") + words).length;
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
