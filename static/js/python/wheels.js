// Says which packages a program needs. The page and the command line follow this one rule.

/**
 * @param {string} code
 * @param {string[]} wheels the names of their files
 */
export function wheelsImportedBy(code, wheels) {
  return wheels.filter((file) => {
    const [name] = file.split("-");
    return new RegExp(`(^|[;:])[ \\t]*(import|from)\\b.*\\b${name}\\b`, "m").test(
      code.replaceAll("\ufeff", ""),
    );
  });
}
