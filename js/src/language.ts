/** The first of the device's languages for which there are `words`, or else English. */
export function deviceLanguage(words: object): string {
  for (const tag of navigator.languages ?? [navigator.language]) {
    const known = [tag, tag.split("-")[0]].find((each) => each && each in words);
    if (known) return known;
  }
  return "en";
}
