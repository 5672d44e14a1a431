// In a build, the `src` of a <mote-effect> in a page is carried as that of an <img> is.

// Comments and raw text are matched too, so that what is inside them is passed over.
const TAGS =
  /<!--[^]*?-->|<(script|style|textarea)\b[^]*?<\/\1|(<mote-effect\s(?:"[^"]*"|'[^']*'|[^"'>])*>)/gi;
const ATTRIBUTES = /([^\s"'=<>]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/g;

const FILL = `function fill(parent) {
  for (const each of parent.querySelectorAll("[data-mote-src]")) {
    each.setAttribute("src", urls[each.dataset.moteSrc]);
    delete each.dataset.moteSrc;
  }
  for (const template of parent.querySelectorAll("template")) fill(template.content);
}
fill(document);`;

/** `fileOf` gives the file that a `src` names, unless it is to be left alone. */
export function importSources(
  html: string,
  fileOf: (src: string) => string | undefined,
): { html: string; script: string } | undefined {
  const files: string[] = [];
  const rewrite = (whole: string, name: string, a?: string, b?: string, c?: string) => {
    const file = name.toLowerCase() === "src" ? fileOf(a ?? b ?? c ?? "") : undefined;
    return file ? `data-mote-src="${files.push(file) - 1}"` : whole;
  };
  const rewritten = html.replace(TAGS, (whole, _raw, tag?: string) =>
    tag ? tag.replace(ATTRIBUTES, rewrite) : whole,
  );
  if (!files.length) return undefined;
  const imports = files.map((file, i) => `import url${i} from ${JSON.stringify(`${file}?mote`)};`);
  const urls = `const urls = [${files.map((_, i) => `url${i}`).join(", ")}];`;
  return { html: rewritten, script: [...imports, urls, FILL].join("\n") };
}
