// @ts-nocheck -- it runs in the browser, whose types the server does not load.
/* oxlint-disable typescript/no-unsafe-assignment, typescript/no-unsafe-call, typescript/no-unsafe-member-access */
// Counts a note's bytes as the server will: normalised, and with its markers.
const form = document.querySelector("form.note");
if (form) {
  const { text, pin } = form.elements;
  const counter = form.querySelector("#bytes");
  const { limit, pinMarker, replacesMarker } = form.dataset;
  const count = () => {
    const body = text.value
      .normalize("NFC")
      .replace(/[\s\u0085]+/g, " ")
      .trim();
    const markers = [pin.checked && pinMarker, replacesMarker].filter(Boolean);
    const left = limit - new TextEncoder().encode([...markers, body].join(" ")).length;
    counter.textContent =
      left < 0 ? `${-left} over the limit of ${limit} bytes` : `${left} of ${limit} bytes left`;
    counter.classList.toggle("problem", left < 0);
    // Read aloud only when it matters, not at every key.
    counter.ariaLive = left < 20 ? "polite" : "off";
  };
  form.addEventListener("input", count);
  addEventListener("pageshow", count);
  count();
}
