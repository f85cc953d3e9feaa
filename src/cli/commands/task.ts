// PLACEHOLDER
export function register(): void {}
