// The text file that a student hands in: a line for each part. An essay is indented.

const oneLine = (text) => text.replace(/\s+/g, " ").trim();
const indented = (text) =>
  text.split(/\r\n|[\n\v\f\r\x85\u2028\u2029]/).map((line) => `    ${line}`);

function linesOf({ name, text, isWritten }) {
  return isWritten && text ? [`${name}:`, ...indented(text)] : [`${name}: ${oneLine(text)}`];
}

export function answerFile({ title, code }, fields) {
  return [`# ${title}`, `sheet: ${code}`, ...fields.flatMap(linesOf), ""].join("\n");
}

export function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  link.download = name;
  link.click();
}
