// Which of a device's voices reads a task aloud.

type Voice = Pick<SpeechSynthesisVoice, "default" | "lang" | "localService" | "voiceURI">;

/** Apple's joke voices (Albert, Bad News, Bubbles) and its robotic ones, by their ids. Names are translated. */
const ODD_VOICE = /^com\.apple\.(speech\.synthesis\.voice|eloquence)\./;

const normal = (tag: string) => tag.toLowerCase().replace("_", "-");
const languageOf = (tag: string) => normal(tag).split("-")[0];

/**
 * The user's default voice if it speaks `lang`; else a plain one, of the user's region if possible.
 * Safari calls every voice the default, and lists the odd ones first.
 */
export function bestVoice<Each extends Voice>(
  all: Each[],
  lang: string,
  userLanguages: readonly string[],
): Each | undefined {
  const voices = all.filter((voice) => voice.localService && languageOf(voice.lang) === languageOf(lang));
  const defaults = voices.filter((voice) => voice.default);
  if (defaults.length === 1) return defaults[0];
  const plain = voices.filter((voice) => !ODD_VOICE.test(voice.voiceURI));
  const regions = userLanguages.map(normal);
  return plain.find((voice) => regions.includes(normal(voice.lang))) ?? plain[0] ?? voices[0];
}
