// GLSL as numbered, coloured lines. The colours follow the rules of src/ui/editor/code_box.rs.

/** Characters. Longer code would take too long to list again after every key. */
const LONGEST = 100_000;

const KEYWORD =
  /attribute|uniform|varying|const|precision|highp|mediump|lowp|void|bool|int|float|vec[234]|mat[234]|sampler2D|if|else|for|break|return|discard|in|out|inout/;
const TOKEN = new RegExp(
  String.raw`(?<remark>(//|#).*)|(?<number>\d\w*)|(?<keyword>(${KEYWORD.source})\b)|(?<call>\w+(?=\())|\w+|[^\w/#]+|/`,
  "g",
);

/** @param {RegExpMatchArray} match */
function token({ 0: text, groups = {} }) {
  const className = Object.keys(groups).find((kind) => groups[kind]);
  return className ? Object.assign(document.createElement("span"), { className, textContent: text }) : text;
}

/**
 * An element for each line, or none if the code is too long.
 * @param {string} code
 */
export function listing(code) {
  const lines = document.createDocumentFragment();
  for (const text of code.length > LONGEST ? [] : code.split("\n")) {
    const line = lines.appendChild(document.createElement("div"));
    for (const match of text.matchAll(TOKEN)) line.append(token(match));
  }
  return lines;
}
