import{createRequire as __require_from}from'node:module';const require=__require_from(import.meta.url);
import{check,decode,diskWorkspace,encode}from"./chunk-WKRQZ5QS.js";import{UsageError,groupBy}from"./chunk-MFHL66QN.js";var MOST_PASSES=20;async function applyFixes(options={}){let fixed=[],tried=new Set,originals=new Map;for(let pass=0;;pass+=1){let report=await check(options),workspace=options.workspace??diskWorkspace(
options.root??"."),attempt=({fingerprint,line})=>`${fingerprint}:${line}`,fixable=report.findings.filter(finding=>finding.fix&&(finding.fix.safe||options.unsafe)&&!tried.has(attempt(finding))),chosen=pass<
MOST_PASSES?withoutClashes(fixable,workspace):new Map;if(chosen.size===0)return{fixed:[...originals].every(([path,text])=>workspace.read(path)?.text===text)?[]:fixed,report};for(let[file,splices]of groupBy(
[...chosen.values()].flat(),splice=>splice.file))originals.has(file.path)||originals.set(file.path,file.text),write(workspace,file,splices);for(let finding of chosen.keys())tried.add(attempt(finding)),
fixed.push(finding)}}function withoutClashes(findings,workspace){let taken=new Set,chosen=new Map;for(let finding of findings){let edits=finding.fix?.edits??[],lines=edits.flatMap(({file,line,endLine})=>Array.
from({length:endLine-line+1},(_,index)=>`${file}:${line+index}`)),splices=edits.flatMap(({text,...range})=>{let file=workspace.read(range.file);return file&&decode(encode(text,file.encoding))?.text===
text?[{file,text:text.replace(/\r?\n/g,file.lineEnding),start:file.offset(range),end:file.offset({line:range.endLine,column:range.endColumn})}]:[]});if(!(splices.length===0||splices.length<edits.length||
lines.some(line=>taken.has(line)))){for(let line of lines)taken.add(line);chosen.set(finding,splices)}}return chosen}function write(workspace,file,splices){if(!workspace.store.write)throw new UsageError(
"This workspace cannot be written to, so nothing can be fixed in it.");let text="",copiedTo=0;for(let splice of splices.toSorted((left,right)=>left.start-right.start))text+=file.text.slice(copiedTo,splice.
start)+splice.text,copiedTo=splice.end;try{workspace.store.write(file.path,encode(text+file.text.slice(copiedTo),file.encoding))}catch(error){throw new UsageError(`${file.path} cannot be written, and \
is unchanged: ${error instanceof Error?error.message:""}`,{cause:error})}workspace.forget(file.path)}export{applyFixes};
