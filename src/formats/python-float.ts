/** A float as Python prints it. */
export function pythonFloat(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  const [digits = '', exponent = '0'] = value.toExponential().split('e');
  if (Number(exponent) < -4 || Number(exponent) >= 16) return `${digits}e${exponent.replace(/\b\d$/, '0$&')}`;
  return Number.isInteger(value) ? `${Object.is(value, -0) ? '-' : ''}${value}.0` : String(value);
}
