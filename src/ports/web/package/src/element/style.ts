// It is sized as an image is: 300 pixels square, unless the page gives it a width, a height or both.
// Smoke that is cut off by the edge of a transparent picture would show the box, so it fades first.
const css = `
:host {
  display: inline-block;
  position: relative;
  contain: size;
  contain-intrinsic-size: 300px 300px;
  aspect-ratio: 1;
  min-width: 0;
  min-height: 0;
}
:host([hidden]) { display: none; }
canvas { position: absolute; inset: 0; width: 100%; height: 100%; border-radius: inherit; }
canvas.feathered {
  --stops: transparent, #0008 2.5%, #000 6%, #000 94%, #0008 97.5%, transparent;
  mask-image: linear-gradient(to right, var(--stops)), linear-gradient(var(--stops));
  mask-composite: intersect;
}`;

let sheet: CSSStyleSheet | undefined;

/** A constructed sheet, which a strict Content-Security-Policy allows. */
export function style(): CSSStyleSheet {
  if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(css);
  return sheet;
}
