import assert from "node:assert/strict";
import { test } from "node:test";
import { bestVoice } from "../src/voices";

const voice = (voiceURI: string, lang: string, isDefault: boolean, localService = true) => ({
  voiceURI,
  lang,
  default: isDefault,
  localService,
});

const SAFARI = [
  voice("com.apple.speech.synthesis.voice.Albert", "en-US", true),
  voice("com.apple.speech.synthesis.voice.BadNews", "en-US", true),
  voice("com.apple.eloquence.de-DE.Grandpa", "de-DE", true),
  voice("com.apple.voice.compact.de-DE.Anna", "de-DE", true),
  voice("com.apple.voice.compact.en-GB.Daniel", "en-GB", true),
  voice("com.apple.voice.compact.en-US.Samantha", "en-US", true),
];

test("where every voice is the default, a plain one of the user's region reads", () => {
  assert.equal(bestVoice(SAFARI, "en", ["en-US"]), SAFARI[5]);
  assert.equal(bestVoice(SAFARI, "en", ["de-AT"]), SAFARI[4]);
  assert.equal(bestVoice(SAFARI, "de", ["en-US"]), SAFARI[3]);
});

test("a true default is taken, and a voice on a server never", () => {
  const voices = [voice("far", "en-US", false, false), voice("a", "en_US", false), voice("b", "en_GB", true)];
  assert.equal(bestVoice(voices, "en", ["en-US"]), voices[2]);
  assert.equal(bestVoice(voices.slice(0, 1), "en", ["en-US"]), undefined);
});
