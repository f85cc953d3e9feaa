// PLACEHOLDER
export const checkpointTool = [];
