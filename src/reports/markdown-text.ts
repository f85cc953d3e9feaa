const CODE_SPAN = /(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/.source;
const ACTIVE = /\\(?=[^\w\s])|`|<(?=\S)|(?<=\])[(:]|^[#>+[-]|^\*(?= )|(?<=^\d+)[.)](?= )|^~(?=~~)/.source;
const PARTS = new RegExp(`${CODE_SPAN}|${ACTIVE}`, 'g');

/**
 * One line of a user's text inside a Markdown document. Code and emphasis stay as they were written, and so it reads
 * well unrendered; but it can make no tag, link, image, box, list or heading.
 */
export function markdownText(line: string): string {
  return line.replace(PARTS, (part, fence?: string) => (fence ? part : `\\${part}`));
}
