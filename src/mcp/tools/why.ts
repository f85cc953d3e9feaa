// PLACEHOLDER
export const whyTool = [];
