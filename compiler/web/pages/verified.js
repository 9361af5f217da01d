// `warcodex verify` writes a script that calls this, and the next build removes that script.
export function showVerified({ whole, files }) {
  const number = (n) => n.toLocaleString("en");
  const counted = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
  const failed = files.filter((it) => it.differences);
  const cases = counted(
    files.reduce((sum, it) => sum + it.cases, 0),
    "case",
  );
  const part = whole ? "" : " Only a part of the build was verified.";
  const verdict = failed.length
    ? `${counted(failed.length, "file")} did not agree with the rules.`
    : `${cases} in ${counted(files.length, "file")} agreed with the rules.`;

  const section = document.getElementById("verified");
  section.querySelector("p").textContent = `When last verified, ${verdict}${part}`;
  const details = section.querySelector("details");
  details.hidden = false;
  details.open = failed.length > 0;
  for (const it of [...failed, ...files.filter((it) => !it.differences)]) {
    const tried = it.exhaustive ? "Exhaustive" : it.cases ? "Sampled" : "Untried";
    const coverage = it.differences ? "Failed" : it.file.endsWith(".pdf") ? "Unchanged" : tried;
    const row = section.querySelector("tbody").insertRow();
    for (const text of [it.file, number(it.cases), coverage]) row.insertCell().textContent = text;
    row.classList.toggle("failed", it.differences > 0);
  }
}
