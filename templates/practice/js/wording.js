// Numbers and reasons as text.

export const signed = (text) => text.replace(/^-(?=[0.]*$)/, "").replace("-", "−");
export const brief = (value, digits = 6) => signed(String(Number(value.toPrecision(digits))));
export const grouped = (count) => count.toLocaleString("en");

export const capitalized = (text) => text[0].toUpperCase() + text.slice(1);

// Rounded as an LMS rounds it, except that something never shows as 0, nor less than all as 100.
export function percent(value) {
  const whole = Math.round(value);
  return whole % 100 ? whole : Number(value.toFixed(2));
}
