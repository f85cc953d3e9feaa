// PLACEHOLDER
export const reflectTool = [];
