// PLACEHOLDER
export const resumeTool = [];
