// The twin of src/explainers/site/formats.py: ties round away from zero, and zero has no sign.
const GUARD_DIGITS = 6;
const formatters = new Map<string, (value: number) => string>();

/** Show `value` by a slot's format, such as ".2f", "+,.0f", ".1%", ".1e" or "d". */
export function format(value: number, spec: string): string {
  if (!formatters.has(spec)) formatters.set(spec, formatter(spec));
  return formatters.get(spec)!(value).replace("-", "−");
}

/** `value` as the reader sees it at `places` decimals, for sums that must pass a pencil check. */
export const asShown = (value: number, places: number) =>
  Number(format(value, `.${places}f`).replace("−", "-"));

function formatter(spec: string): (value: number) => string {
  const [, plus, comma, places = 0, kind] = spec.match(/^(\+?)(,?)(?:d|\.(\d+)([f%e]))?$/)!;
  const digits = Number(places), guarded = digits + GUARD_DIGITS;
  const { format } = new Intl.NumberFormat("en-US", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    useGrouping: Boolean(comma),
    signDisplay: plus ? "exceptZero" : "negative",
    notation: kind === "e" ? "scientific" : "standard",
  });
  if (kind === "%") return (value) => `${format(Number((value * 100).toFixed(guarded)))}%`;
  if (kind !== "e") return (value) => format(Number(value.toFixed(guarded)));
  return (value) => {
    const [mantissa, exponent] = format(Number(value.toExponential(guarded))).split("E");
    const raised = exponent.replace(/./g, (mark) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(mark)] ?? "⁻");
    return value ? `${mantissa} × 10${raised}` : mantissa;
  };
}
