/** Like 1:05:00 or 4:59, and with tenths below ten seconds. It never shows more than there is. */
export function clockText(seconds: number): string {
  const tenths = Math.floor(10 * seconds + 1e-6);
  const whole = Math.floor(tenths / 10);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const two = (number: number) => `${number}`.padStart(2, "0");
  const end = two(whole % 60) + (whole < 10 ? `.${tenths % 10}` : "");
  return hours ? `${hours}:${two(minutes)}:${end}` : `${minutes}:${end}`;
}
