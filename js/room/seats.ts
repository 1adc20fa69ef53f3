// What a device remembers of a room. Where storage is forbidden, it lasts until the page is left.
const FORMAT = 1;
/** A proxy may offer several rooms under one host. */
const KEY = `stack5.room ${location.pathname}`;
const MOST_SEATS = 8;

export interface KnownSeat {
  token: string;
  name: string;
}

interface OfDevice {
  /** The room's secret or code. */
  key: string;
  /** Of those who have shared this device, the latest first. */
  seats: KnownSeat[];
}

interface OfTab {
  token: string;
  /** In the host's tab, the key of the host's link. */
  host: string;
}

function remembered<Kept extends object>(storage: () => Storage, empty: Kept) {
  let kept = empty;
  return {
    read(): Kept {
      try {
        const stored = JSON.parse(storage().getItem(KEY) ?? "");
        if (stored.version === FORMAT) kept = { ...empty, ...stored };
      } catch {
        // Nothing is stored.
      }
      return kept;
    },
    write(changes: Partial<Kept>): void {
      kept = { ...this.read(), ...changes };
      try {
        storage().setItem(KEY, JSON.stringify({ ...kept, version: FORMAT }));
      } catch {
        // Then `kept` is all there is.
      }
    },
  };
}

export const device = remembered<OfDevice>(() => localStorage, { key: "", seats: [] });
export const tab = remembered<OfTab>(() => sessionStorage, { token: "", host: "" });

export function randomToken(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function rememberSeat(seat: KnownSeat): void {
  const others = device.read().seats.filter(({ token }) => token !== seat.token);
  device.write({ seats: [seat, ...others].slice(0, MOST_SEATS) });
}

export function forgetSeat(token: string): void {
  device.write({ seats: device.read().seats.filter((seat) => seat.token !== token) });
}
