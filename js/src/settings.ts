// What a browser remembers for all boards. Where storage is forbidden, it lasts until the page is left.
const KEY = "stack5.settings";
const VERSION = 1;
/** An event of the window, since each board may have its own copy of this module. */
export const SOUND_TURNED = "stack5-sound";

let sound = true;

export function soundIsOn(): boolean {
  try {
    sound = JSON.parse(localStorage.getItem(KEY) ?? "").sound !== false;
  } catch {
    // Nothing is stored.
  }
  return sound;
}

export function turnSound(on: boolean): void {
  sound = on;
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, sound }));
  } catch {
    // Then `sound` is all there is.
  }
  window.dispatchEvent(new Event(SOUND_TURNED));
}
