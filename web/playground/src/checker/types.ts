// What is generated from the CRDs.
import { CrashError, toJsonSchema, toMarkdown, toTypeScript } from 'crdcheck';

export type TypesFormat = 'TypeScript' | 'JSON Schema' | 'Markdown';

export interface Generated {
  name: string;
  text: string;
}

async function generate(format: TypesFormat, crds: string[]): Promise<Generated[]> {
  if (format === 'TypeScript') return [{ name: 'crds.ts', text: await toTypeScript(crds) }];
  if (format === 'Markdown') return [{ name: 'api.md', text: await toMarkdown(crds) }];
  const schemas = Object.entries(await toJsonSchema(crds));
  return schemas.map(([name, schema]) => ({ name, text: `${JSON.stringify(schema, null, 2)}\n` }));
}

/** The files, or why there are none. */
export async function generateTypes(format: TypesFormat, crds: string[]): Promise<Generated[] | string> {
  try {
    return await generate(format, crds);
  } catch (error) {
    if (error instanceof CrashError) throw error;
    return (error as Error).message;
  }
}
