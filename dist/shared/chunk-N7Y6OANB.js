import{createRequire as __require_from}from'node:module';const require=__require_from(import.meta.url);
import{DEFAULTS_USED,SEVERITIES,VERSION,Workspace,analyse,auditDay,buildReport,builtInRules,checkedNothing,code,codeBlock,coverage,declareCluster,encodePath,everything,fails,headline,ignoreComments,inertInLogs,
installerVersions,isAtLeast,isDay,judge,link,loadSettings,makesEdit,openRevisions,prose,tableRow,today,truncate,uncheckedChanges,visible,withCustomRules}from"./chunk-XYGNQRND.js";import{UsageError,
count,groupBy,listOf,quote,suggestion}from"./chunk-MU6GHAPQ.js";function editedLines({line:first,lines},edits){let text=lines.map(line=>`${line}
`).join(""),starts=[0];for(let line of lines)starts.push((starts.at(-1)??0)+line.length+1);let result2="",copied=0;for(let edit of edits.toSorted((left,right)=>left.line-right.line||left.column-right.
column)){let start=(starts[edit.line-first]??NaN)+edit.column-1,end=(starts[edit.endLine-first]??NaN)+edit.endColumn-1;if(!(copied<=start&&start<=end&&end<=text.length))return;result2+=text.slice(copied,
start)+edit.text.replaceAll(`\r
`,`
`),copied=end}return result2+=text.slice(copied),result2===""?[]:result2.replace(/\n$/,"").split(`
`)}function linesTouched(edits){let[first,last]=[1/0,0];for(let{line,column,endLine,endColumn,text}of edits){let keepsLineBreak=text===""&&column===1||text.endsWith(`
`);first=Math.min(first,line),last=Math.max(last,endLine>line&&endColumn===1&&keepsLineBreak?endLine-1:endLine)}return{first,last}}function fixPreview({file,fix,excerpt}){if(!fix?.edits.length||!excerpt||
fix.edits.some(edit=>edit.file!==file))return;let{first,last}=linesTouched(fix.edits);if(first<excerpt.line||last>=excerpt.line+excerpt.lines.length)return;let lines=excerpt.lines.slice(first-excerpt.
line,last-excerpt.line+1),inPlainSight=({endLine,endColumn})=>endColumn-1<=(lines[endLine-first]?.split("***",1)[0]?.length??0);return fix.edits.every(inPlainSight)?editedLines({line:first,lines},fix.
edits):void 0}var ANNOTATIONS_PER_STEP=10,LONGEST_MESSAGE=4096;function annotationText(finding){let{message:message2,help,related,fix,url}=finding,fixed=fixPreview(finding)??[];return[message2,...related.map(place=>`${place.
file}:${place.line}: ${place.message}`),...help?["",help]:[],...fixed.length>0?["",fix?.safe?"Fix:":"Possible fix:",...fixed]:[],...url?["",url]:[]].map(visible).join(`
`)}function escapeData(text){return inertInLogs(text).replace(/[%\r\n]/g,encodeURIComponent)}function annotationColumns({line,endLine,column,endColumn}){return line===endLine?[column,Math.max(endColumn-
1,column)]:void 0}function command(finding,hasLine){let{severity,file,line,endLine,rule}=finding,[col,endColumn]=annotationColumns(finding)??[],numbers=Object.entries(hasLine?{line,endLine,...col&&{col,
endColumn}}:{}),text=value=>escapeData(visible(value)).replace(/[:,]/g,encodeURIComponent),properties=[`file=${text(file)}`,...numbers.map(pair=>pair.join("=")),`title=${text(rule)}`];return`::${severity}\
 ${properties.join(",")}::${escapeData(truncate(annotationText(finding),LONGEST_MESSAGE))}`}function workflowCommands(findings,hasLine=()=>!0){let bySeverity=SEVERITIES.map(severity=>findings.filter(finding=>finding.
severity===severity)),beyond=bySeverity.reduce((sum,{length})=>sum+Math.max(length-ANNOTATIONS_PER_STEP,0),0),overflow=`GitHub annotates ${ANNOTATIONS_PER_STEP} findings of each severity, which leaves\
 out ${count(beyond,"finding")}.`;return[...bySeverity.flat().map(finding=>command(finding,hasLine(finding))),...beyond>0?[overflow]:[]]}function formatCommands(report){return`${[...workflowCommands(report.
findings),`${headline(report)}. ${coverage(report)}`].join(`
`)}
`}function printJson(value){return`${JSON.stringify(value,void 0,2).replaceAll("##[","##\\u005b")}
`}var size=(text="")=>Buffer.byteLength(text);function itemBytes({items=[],separator=`

`}){return items.reduce((sum,item)=>sum+size(item)+separator.length,0)}function fit(sections,mostBytes){let room=sections.reduce((left,{opening,closing})=>left-size(opening)-size(closing)-100,mostBytes),
wanted=sections.map(section=>({section,bytes:itemBytes(section)})),allowed=new Map;for(let{section,bytes}of wanted.sort((left,right)=>left.bytes-right.bytes)){let share=Math.min(bytes,room/(sections.length-
allowed.size));allowed.set(section,share),room-=share}return`${sections.flatMap(section=>render(section,allowed.get(section)??0)).filter(Boolean).join(`

`)}
`}function render({opening,closing,items=[],separator=`

`},bytes){let left=bytes,firstCut=items.findIndex(item=>(left-=size(item)+separator.length)<0);if(firstCut<0)return[opening,items.join(separator),closing];let rest=`_No room for ${items.length-firstCut}\
 more. The JSON report has them all._`;return[opening,items.slice(0,firstCut).join(separator),rest,closing]}function collapsed(label2,section){return{...section,opening:`<details><summary>${label2}</s\
ummary>`,closing:"</details>"}}var UNKNOWN="unknown",LONGEST_VALUE=60,MOST_VALUES=4,MOST_NAMES=3,CLUSTER_COLUMNS=["Cluster","Installer","Kubernetes","End of support","Releases behind","Control plane","etcd","Workers"],HEADINGS={"mi\
ssing-in-one":"Set in all but one","differs-in-one":"The same in all but one",differs:"Different","set-in-some":"Set in only some"},SUPPORT={ended:" (ended)",ending:" (soon)",supported:""};function clusterCells(cluster,mark2){
let{installer,version,kubernetesVersion,endOfSupport,support,releasesBehind,nodes}=cluster;return[mark2(version===null?installer:`${installer} ${version}`),kubernetesVersion===null?UNKNOWN:mark2(kubernetesVersion),
endOfSupport===null||support===null?UNKNOWN:endOfSupport.replace(/[^\d-]/g,"")+SUPPORT[support],...[releasesBehind,nodes["control-plane"],nodes.etcd,nodes.worker].map(size2=>String(size2??UNKNOWN))]}function overview({
clusters,inventories,date,newestKubernetes},mark2){let having=(status,words)=>{let{length}=clusters.filter(({support})=>support===status);return length>0?[`${length} ${words}`]:[]},plain=count(inventories.
length,"inventory","inventories"),hosts=inventories.reduce((sum,each)=>sum+(each.hosts??0),0);if(clusters.length===0)return inventories.length>0?`${plain} with ${count(hosts,"listed host")}.`:"Found n\
o inventory, and no cluster of a known installer.";let states=[...having("ended","past the end of support"),...having("ending","with at most 90 days of support left"),...having("supported","supported"),
...having(null,"whose support is unknown")];return[`${count(clusters.length,"cluster")} on ${mark2(date)}: ${listOf(states)}.`,`Releases behind count from Kubernetes ${mark2(newestKubernetes)}.`,...inventories.
length>0?[`There ${inventories.length===1?"is":"are"} also ${plain} that no known installer reads.`]:[]].join(" ")}function driftTitle({environments,differences:differences2},mark2){return`${count(differences2.
length,"difference")} between ${listOf(environments.map(mark2))}`}function valuesPhrase({kind,values,unknownIn},mark2){let isOdd=({value,environments})=>+(kind==="missing-in-one"?value===null:kind==="\
differs-in-one"?environments.length===1:value!==null),phrases=values.toSorted((left,right)=>isOdd(right)-isOdd(left)).map(({value,environments})=>{let hidden=environments.length>1?"values not shown":"\
value not shown",what=value===null?"not set":value===void 0?hidden:mark2(truncate(value||'""',LONGEST_VALUE)),names2=environments.length>MOST_NAMES?[`${environments.length} environments`]:environments.
map(mark2);return`${what} in ${listOf(names2)}`}),rest=phrases.length-MOST_VALUES,unknown=unknownIn?[`unknown in ${listOf(unknownIn.map(mark2))} (an encrypted file may set it)`]:[];return[...rest>1?[...phrases.
slice(0,MOST_VALUES),`${rest} more values`]:phrases,...unknown].join("; ")}var LONGEST_NAME=120,MOST_OPEN_ROWS=10,ICONS={ended:"\u{1F534} ",ending:"\u{1F7E1} ",supported:"\u{1F7E2} "},mark=text=>code(truncate(text,LONGEST_NAME));function table(columns,rows){return{items:[[tableRow(
columns),tableRow(columns.map(()=>":--"))].join(`
`),...rows.map(tableRow)],separator:`
`}}function differences(all){let rows=all.map(each=>[mark(each.name),HEADINGS[each.kind],valuesPhrase(each,mark)]);return table(["Setting","Pattern","Values"],rows)}function driftSections(drift){let[first,
second]=drift;if(!first)return[];let kinds=Object.keys(HEADINGS),all=drift.flatMap(family=>family.differences).sort((left,right)=>kinds.indexOf(left.kind)-kinds.indexOf(right.kind)),title=second?`${count(
all.length,"difference")} within ${drift.length} sets of sibling environments`:driftTitle(first,mark),rest=all.slice(MOST_OPEN_ROWS);return[{...differences(all.slice(0,MOST_OPEN_ROWS)),opening:`**${title}\
**, the likeliest oversights first:`},...rest.length>0?[collapsed(`${rest.length} more`,differences(rest))]:[]]}function fleetSections(fleet,locate){if(!fleet||fleet.clusters.length+fleet.inventories.
length===0)return[];let named=({name,path})=>link(mark(name),path.split("/").includes("..")?void 0:locate(path).url),clusters=fleet.clusters.map(each=>[(each.support===null?"":ICONS[each.support])+named(
each),...clusterCells(each,mark)]),inventories=fleet.inventories.map(each=>[named(each),String(each.hosts??"unknown")]);return[{...clusters.length>0&&table(CLUSTER_COLUMNS,clusters),opening:`### Fleet\


${overview(fleet,mark)}`},...inventories.length>0?[collapsed("Inventories",table(["Inventory","Hosts"],inventories))]:[],...driftSections(fleet.drift)]}var LONGEST_VALUE2=120,MOST_HOSTS_NAMED=3,MOST_ADDED_NAMED=10,STATUS_WORDS={added:"is new",removed:"is gone",changed:"",unchanged:"is rewritten, and no effective value changes",unreadable:"cannot be c\
ompared, because one side cannot be read"};function planStatus({status}){return` ${STATUS_WORDS[status]}`.trimEnd()}function planPhrases(entry,literal){let{hosts,variables,objects}=entry,names2=items=>listOf(
items.map(literal)),hostsThat=(verb,items)=>items.length>0?[`${verb} ${count(items.length,"host")}: ${names2(items)}`]:[],objectsThat=(verb,items=[])=>items.length>0?[`${verb} ${count(items.length,"ob\
ject")}: ${names2(items)}`]:[],moves=groupBy(hosts.moved.map(({host,before,after})=>({host,left:before.filter(name=>!after.includes(name)),joined:after.filter(name=>!before.includes(name))})),({left,joined})=>JSON.
stringify([left,joined]));return[...additions(entry,literal),...hostsThat("removes",hosts.removed),...hosts.readdressed.map(({host,before,after})=>`readdresses ${literal(host)} from ${literal(before)}\
 to ${literal(after)}`),...[...moves.values()].map(moved=>{let[{left,joined}]=moved,who=names2(moved.map(({host})=>host));return joined.length===0?`takes ${who} out of ${names2(left)}`:left.length===0?
`puts ${who} in ${names2(joined)}`:`moves ${who} from ${names2(left)} to ${names2(joined)}`}),...objectsThat("removes",objects?.removed),...objectsThat("adds",objects?.added),...objectsThat("changes",
objects?.changed),...(objects?.renamed??[]).map(({before,after})=>`renames ${literal(before)} to ${literal(after)}`),...variables.map(change=>`${variablePhrase(change,literal)}${reach(change.hosts,literal)}${keepers(
change,literal)}`)]}function additions({kind,hosts:{added,addedAs}},literal){if(added.length===0)return[];let described=addedAs?.map(({host,roles,address})=>{let facts=[listOf(roles.map(literal)),address===
void 0?"":literal(address)].filter(Boolean);return literal(host)+(facts.length>0?` (${facts.join(", ")})`:"")}),idle=(addedAs??[]).filter(({roles})=>kind==="cluster"&&roles.length===0);return[`adds ${count(
added.length,"host")}: ${listOf(described??added.map(literal),"and",MOST_ADDED_NAMED)}`,...idle.length>0?[`gives ${listOf(idle.map(({host})=>literal(host)))} no role in the cluster`]:[]]}function keepers({
before,keptBy=[]},literal){if(keptBy.length===0)return"";let names2=listOf(keptBy.map(literal));return before===null?`; it stays unset in ${names2}`:`; the old value stays in ${names2}`}function variablePhrase({
name,before,after},literal){let value=text=>text===""?"empty":literal(truncate(text,LONGEST_VALUE2));return typeof before=="string"&&typeof after=="string"?`changes ${literal(name)} from ${value(before)}\
 to ${value(after)}`:before===null?`sets ${literal(name)}${typeof after=="string"?` to ${value(after)}`:""}`:after===null?`unsets ${literal(name)}${before===void 0?"":` (was ${value(before)})`}`:`chan\
ges ${literal(name)}`}function reach(hosts,literal){return hosts.length===0?"":` on ${hosts.length>MOST_HOSTS_NAMED?count(hosts.length,"host"):listOf(hosts.map(literal))}`}function unknownsByFile({unknowns=[]}){let unreported=unknowns.filter(({reason})=>reason!=="placeholder");return[...groupBy(unreported,({file})=>file)].map(([file,entries])=>{let reasons=[...new Set(entries.
map(({reason})=>reason))].join(", "),settings=[...new Set(entries.flatMap(({setting})=>setting??[]))].join(", "),place=`${entries.length>1?"from":"on"} line ${entries[0].line}`,silenced=settings&&`; n\
ot checked: ${settings}`;return{file,words:`${count(entries.length,"unknown value")} ${place} (${reasons})${silenced}`}})}var MOST_NAMES2=6,LONGEST_NAME2=60;function label(lines){return`"${lines.map(line=>truncate(visible(line),LONGEST_NAME2).replace(/[^\p{L}\p{N} ./-]|^[ .-]|(?<=www|^\d+)\.(?!\d)|(?<=direction) /giu,character=>`\
#${character.codePointAt(0)??0};`)).join("<br>")}"`}function namesOrCount(names2,noun){return names2.length>MOST_NAMES2?[count(names2.length,noun)]:names2}function diagram({nodes,network}){let machines={
control:["Control plane",namesOrCount(nodes["control-plane"],"node")],etcd:["etcd",namesOrCount(nodes.etcd,"member")],workers:["Workers",namesOrCount(nodes.worker,"node")]},networks={api:["API endpoin\
t",network.apiEndpoint===null?[]:[network.apiEndpoint]],pods:["Pods",namesOrCount(network.pods,"range")],services:["Services",namesOrCount(network.services,"range")],pools:["Load balancer pools",namesOrCount(
network.pools.flatMap(({addresses})=>addresses),"range")]},present=Object.entries({...machines,...networks}).filter(([,[,lines]])=>lines.length>0);if(present.length===0)return;let ids=new Set(present.
map(([id])=>id)),edges=[["api","-->","control"],["control","---","etcd"],["control","-->","workers"],[ids.has("workers")?"workers":"control","-.-","pods"],["pods","-.-","services"],["services","-.-","\
pools"]];return codeBlock("mermaid",["flowchart LR",...present.map(([id,[title,lines]])=>{let text=label([title,...lines]);return id in machines?`  ${id}[${text}]`:`  ${id}([${text}])`}),...edges.filter(
([from,,to])=>ids.has(from)&&ids.has(to)).map(edge=>`  ${edge.join(" ")}`)])}var UNLINKED=(_,line)=>({line}),SEVERITY_LABELS={error:{icon:"\u274C",name:"Error"},warning:{icon:"\u26A0\uFE0F",name:"Warning"},notice:{icon:"\u2139\uFE0F",name:"Notice"}},LONGEST_SENTENCE=1e3,LONGEST_HELP=3e3,
LONGEST_CODE_LINE=240;function sentence(text){return prose(truncate(text,LONGEST_SENTENCE))}function placeLink(locate,file,at){let{line,url}=locate(file,at);return link(code(line===void 0?file:`${file}\
:${line}`),url)}function ruleLink({rule,url}){return link(code(rule),url)}function codeLine(text){return truncate(text.split("	").map(visible).join("	"),LONGEST_CODE_LINE)}function explanation({help,related,
rendered},locate){return[prose(truncate(help??"",LONGEST_HELP)),related.map(({file,line,message:message2})=>`- ${placeLink(locate,file,line)}: ${sentence(message2)}`).join(`
`),rendered?`The template renders this:

${codeBlock("text",rendered.lines.map(codeLine))}`:""].filter(Boolean)}function fixDiff(finding){let{fix,excerpt}=finding,after=fixPreview(finding);if(!fix||!excerpt||!after)return[];let{first,last}=linesTouched(
fix.edits),diff=[...excerpt.lines.slice(first-excerpt.line,last-excerpt.line+1).map(line=>`-${codeLine(line)}`),...after.map(line=>`+${codeLine(line)}`)];return[...fix.safe?[]:["Perhaps you meant:"],codeBlock(
"diff",diff)]}function placeAndMessage({file,line,message:message2},locate,icon){return`${icon} ${placeLink(locate,file,line)} \u2014 ${sentence(message2)}`}function findingItem(finding,locate,icon=SEVERITY_LABELS[finding.
severity].icon){return`- ${placeAndMessage(finding,locate,icon)} (${ruleLink(finding)})`}function findingInFull(finding,locate){let faultyLine=finding.excerpt?.lines[finding.line-finding.excerpt.line]?.
trim(),diff=fixDiff(finding),details=[...diff.length===0&&faultyLine?[codeBlock("text",[codeLine(faultyLine)])]:[],...explanation(finding,locate),...diff,`<sub>${ruleLink(finding)}</sub>`].join(`

`);return`${placeAndMessage(finding,locate,SEVERITY_LABELS[finding.severity].icon)}
> ${details.replaceAll(`
`,`
> `)}`}var LONGEST_NAME3=120;function names(items){return listOf(items.flatMap(item=>item===null?[]:[code(truncate(item,LONGEST_NAME3))]))}function members(items){return items.length>0?`${items.length}: ${names(
items)}`:""}function release({installer,version,evidence},locate){if(version===null)return code(installer);let url=evidence?.file===void 0?void 0:locate(evidence.file,evidence.line).url;return`${code(
`${installer} ${version}`)}${evidence?` (${link(sentence(evidence.description),url)})`:""}`}function clusterCard(cluster,locate,withDiagram){let{name,path,live,nodes,network,kubernetesVersion}=cluster,
rows=Object.entries({Installer:release(cluster,locate),Kubernetes:names([kubernetesVersion]),"Control plane":members(nodes["control-plane"]),etcd:members(nodes.etcd),Workers:members(nodes.worker),"API\
 endpoint":names([network.apiEndpoint]),"Network plugin":names([network.plugin]),Pods:names(network.pods),Services:names(network.services),"Node subnets":names(network.nodes),"Load balancer pools":names(
network.pools.flatMap(({addresses})=>addresses))}).filter(([,value])=>value!==""),table2=[tableRow(["Described in",placeLink(locate,path||".")]),"| :-- | :-- |",...rows.map(tableRow)].join(`
`);return[`#### ${code(name)}${live?" (live)":""}`,table2,withDiagram&&diagram(cluster)].filter(Boolean).join(`

`)}var DEFAULT_NAME="cluster-preflight",JOB_SUMMARY_BYTES=1024*1024,MOST_IN_FULL=25,MOST_PLAN_PHRASES=40,MOST_OPEN_PLANS=10,MOST_OPEN_CLUSTERS=3,MOST_DIAGRAMS=10;function verdictSection(report,options){let{
name=DEFAULT_NAME,failOn="error",notes=[]}=options,doubtful=checkedNothing(report)||fails(report,"warning"),icon=fails(report,failOn)?"\u274C":doubtful?"\u26A0\uFE0F":"\u2705",note=notes.length>0?[`> \
[!NOTE]
${notes.map(text=>`> ${text}`).join(`
>
`)}`]:[];return{opening:[`## ${icon} ${sentence(name)}: ${headline(report)}`,coverage(report),uncheckedChanges(report,code),...note].filter(Boolean).join(`

`)}}function findingSections(heading,findings,locate,mostInFull=MOST_IN_FULL){if(findings.length===0)return[];let rest=findings.slice(mostInFull).map(finding=>findingItem(finding,locate));return[{opening:`\
### ${heading}`,items:findings.slice(0,mostInFull).map(finding=>findingInFull(finding,locate))},...rest.length>0?[collapsed(count(rest.length,"more finding"),{items:rest,separator:`
`})]:[]]}function planItem(entry){let phrases=planPhrases(entry,code),rest=phrases.length>MOST_PLAN_PHRASES?[`and ${phrases.length-MOST_PLAN_PHRASES} more`]:[],where=entry.path&&entry.path!==entry.name?
` (${code(entry.path)})`:"";return[`${`${entry.kind==="cluster"?"Cluster":"Inventory"} **${code(entry.name)}**${where}`}${planStatus(entry)}${phrases.length>0?":":"."}`,...[...phrases.slice(0,MOST_PLAN_PHRASES),
...rest].map(phrase=>`- ${phrase}`)].join(`
`)}function changeSections({changes,configuration},locate){let plans=changes.map(planItem),rest=plans.slice(MOST_OPEN_PLANS),{changed=!1,silenced=[]}=configuration??{},silences=silenced.length>0?`newl\
y silences ${count(silenced.length,"finding")}:`:"silences nothing new.";return[plans.length>0&&{opening:"### Plan",items:plans.slice(0,MOST_OPEN_PLANS)},rest.length>0&&collapsed(`${rest.length} more`,
{items:rest}),configuration?.defaultsUsed===!0&&{opening:`> [!WARNING]
> ${DEFAULTS_USED}`,items:[]},(changed||silenced.length>0)&&{opening:`### Configuration

This change ${changed?"edits the configuration of the check, and ":""}${silences}`,items:silenced.map(finding=>silencedItem(finding,locate)),separator:`
`}].filter(section=>section!==!1)}function silencedItem(finding,locate){return`${findingItem(finding,locate,"\u{1F515}")}<br>Reason: ${sentence(finding.reason)}`}function scopeSections(report,locate){
let{changes,clusters,files,suppressed}=report,unknowns=unknownsByFile(report).map(({file,words})=>`- ${code(file)}: ${sentence(words)}`),touched=new Set(changes.map(({path})=>path)),cards=clusters.toSorted(
(left,right)=>Number(touched.has(right.path))-Number(touched.has(left.path))).map((cluster,index)=>clusterCard(cluster,locate,index<MOST_DIAGRAMS)),list=(label2,items)=>items.length>0?[collapsed(label2,
{items,separator:`
`})]:[];return[...cards.length>0?[{opening:"### Clusters",items:cards.slice(0,MOST_OPEN_CLUSTERS)}]:[],...cards.length>MOST_OPEN_CLUSTERS?[collapsed(count(cards.length-MOST_OPEN_CLUSTERS,"more cluster"),
{items:cards.slice(MOST_OPEN_CLUSTERS)})]:[],...list(`Silenced ${count(suppressed.length,"finding")}`,suppressed.map(finding=>silencedItem(finding,locate))),...list(`Unknown values in ${count(unknowns.
length,"file")}`,unknowns),...list(`Skipped ${count(files.skipped.length,"file")}`,files.skipped.map(({file,reason})=>`- ${code(file)}: ${sentence(reason)}`)),...list(`Checked ${count(files.checked.length,
"file")}`,files.checked.map(({file,kind})=>`- ${code(file)}: ${sentence(kind)}`))]}function fullSummary(report,options){let{locate=UNLINKED}=options;return fit([verdictSection(report,options),...fleetSections(
report.fleet,locate),...findingSections("Findings",report.findings,locate),...changeSections(report,locate),...scopeSections(report,locate)],JOB_SUMMARY_BYTES)}var LEVELS={error:"error",warning:"warning",notice:"note"},MOST_RESULTS=25e3;function sarifLog({findings,files}){let kept=findings.slice(0,MOST_RESULTS),firstOfEachRule=[...groupBy(kept,({rule})=>rule).
values()].map(([first])=>first),ruleIndex=new Map(firstOfEachRule.map(({rule},index)=>[rule,index])),notifications=[...kept.length<findings.length?[{level:"warning",message:message(`Only the worst ${kept.
length} of ${findings.length} findings are listed.`)}]:[],...files.skipped.map(({file,reason})=>({level:"note",message:message(`Skipped: ${reason}`),locations:[{physicalLocation:{artifactLocation:artifact(
file)}}]}))];return{$schema:"https://json.schemastore.org/sarif-2.1.0.json",version:"2.1.0",runs:[{tool:{driver:{name:"cluster-preflight",semanticVersion:VERSION,rules:firstOfEachRule.map(descriptor)}},
columnKind:"utf16CodeUnits",invocations:[{executionSuccessful:!0,toolExecutionNotifications:notifications}],results:kept.map(finding=>({ruleId:finding.rule,ruleIndex:ruleIndex.get(finding.rule),...result(
finding)}))}]}}function descriptor({rule:id,severity,url}){let rule=builtInRules.find(candidate=>candidate.id===id),summary={text:rule?.summary??id};return{id,shortDescription:summary,fullDescription:summary,
help:summary,helpUri:url,defaultConfiguration:{level:LEVELS[rule?.severity??severity]}}}function result(finding){return{level:LEVELS[finding.severity],message:resultMessage(finding),locations:[{physicalLocation:{
artifactLocation:artifact(finding.file),region:region(finding)}}],relatedLocations:finding.related.map((place,index)=>({id:index+1,message:message(place.message),physicalLocation:{artifactLocation:artifact(
place.file),region:{startLine:place.line}}})),partialFingerprints:{"clusterPreflight/v1":finding.fingerprint},fixes:finding.fix?.edits.length?[fixOf(finding.fix)]:void 0}}function resultMessage({message:what,
help,related}){let links=related.map(({file,line,message:why},index)=>`[${inert(`${file}:${line}`).replace(/[\\[\]]/g,"\\$&")}](${index+1}): ${inert(why)}`);return{text:[inert(help?`${what}. ${help}`:
what),...links].join(`
`)}}function fixOf({safe,edits}){return{description:message(safe?"The only possible reading.":"A guess at what was meant."),artifactChanges:[...groupBy(edits,({file})=>file)].map(([file,ofFile])=>({artifactLocation:artifact(
file),replacements:ofFile.map(edit=>({deletedRegion:region(edit),insertedContent:{text:edit.text}}))}))}}function inert(text){return text.replace(/\](?=\()/g,"] ").replace(/\{\d+\}/g,"{$&}")}function message(text){
return{text:inert(text)}}function artifact(file){return{uri:encodePath(file),uriBaseId:"%SRCROOT%"}}function region({line,column,endLine,endColumn}){return{startLine:line,startColumn:column,endLine,endColumn}}var ambiguousRanges=[161,161,164,164,167,168,170,170,173,174,176,180,182,186,188,191,198,198,208,208,215,216,222,225,230,230,232,234,236,237,240,240,242,243,247,250,252,252,254,254,257,257,273,273,275,
275,283,283,294,295,299,299,305,307,312,312,319,322,324,324,328,331,333,333,338,339,358,359,363,363,462,462,464,464,466,466,468,468,470,470,472,472,474,474,476,476,593,593,609,609,708,708,711,711,713,
715,717,717,720,720,728,731,733,733,735,735,768,879,913,929,931,937,945,961,963,969,1025,1025,1040,1103,1105,1105,8208,8208,8211,8214,8216,8217,8220,8221,8224,8226,8228,8231,8240,8240,8242,8243,8245,8245,
8251,8251,8254,8254,8308,8308,8319,8319,8321,8324,8364,8364,8451,8451,8453,8453,8457,8457,8467,8467,8470,8470,8481,8482,8486,8486,8491,8491,8531,8532,8539,8542,8544,8555,8560,8569,8585,8585,8592,8601,
8632,8633,8658,8658,8660,8660,8679,8679,8704,8704,8706,8707,8711,8712,8715,8715,8719,8719,8721,8721,8725,8725,8730,8730,8733,8736,8739,8739,8741,8741,8743,8748,8750,8750,8756,8759,8764,8765,8776,8776,
8780,8780,8786,8786,8800,8801,8804,8807,8810,8811,8814,8815,8834,8835,8838,8839,8853,8853,8857,8857,8869,8869,8895,8895,8978,8978,9312,9449,9451,9547,9552,9587,9600,9615,9618,9621,9632,9633,9635,9641,
9650,9651,9654,9655,9660,9661,9664,9665,9670,9672,9675,9675,9678,9681,9698,9701,9711,9711,9733,9734,9737,9737,9742,9743,9756,9756,9758,9758,9792,9792,9794,9794,9824,9825,9827,9829,9831,9834,9836,9837,
9839,9839,9886,9887,9919,9919,9926,9933,9935,9939,9941,9953,9955,9955,9960,9961,9963,9969,9972,9972,9974,9977,9979,9980,9982,9983,10045,10045,10102,10111,11094,11097,12872,12879,57344,63743,65024,65039,
65533,65533,127232,127242,127248,127277,127280,127337,127344,127373,127375,127376,127387,127404,917760,917999,983040,1048573,1048576,1114109],fullwidthMinimalCodePoint=12288,fullwidthMaximumCodePoint=65510,
fullwidthRanges=[12288,12288,65281,65376,65504,65510];var wideMinimalCodePoint=4352,wideMaximumCodePoint=262141,wideRanges=[4352,4447,8986,8987,9001,9002,9193,9196,9200,9200,9203,9203,9725,9726,9748,9749,9776,9783,9800,9811,9855,9855,9866,9871,9875,9875,
9889,9889,9898,9899,9917,9918,9924,9925,9934,9934,9940,9940,9962,9962,9970,9971,9973,9973,9978,9978,9981,9981,9989,9989,9994,9995,10024,10024,10060,10060,10062,10062,10067,10069,10071,10071,10133,10135,
10160,10160,10175,10175,11035,11036,11088,11088,11093,11093,11904,11929,11931,12019,12032,12245,12272,12287,12289,12350,12353,12438,12441,12543,12549,12591,12593,12686,12688,12773,12783,12830,12832,12871,
12880,42124,42128,42182,43360,43388,44032,55203,63744,64255,65040,65049,65072,65106,65108,65126,65128,65131,94176,94180,94192,94198,94208,101594,101631,101664,101760,101874,101888,102801,102816,102866,
110576,110579,110581,110587,110589,110590,110592,110888,110898,110898,110928,110930,110933,110933,110948,110952,110960,111355,119552,119638,119648,119670,126980,126980,127183,127183,127374,127374,127377,
127386,127406,127406,127488,127490,127504,127547,127552,127560,127568,127569,127584,127589,127744,127776,127789,127797,127799,127868,127870,127891,127904,127946,127951,127955,127968,127984,127988,127988,
127992,128062,128064,128064,128066,128252,128255,128317,128331,128334,128336,128359,128378,128378,128405,128406,128420,128420,128507,128591,128640,128709,128716,128716,128720,128722,128725,128729,128732,
128735,128747,128748,128756,128764,128986,128986,128992,129003,129008,129008,129292,129338,129340,129349,129351,129535,129648,129660,129664,129734,129736,129736,129740,129757,129759,129771,129775,129786,
131072,196605,196608,262141];var isInRange=(ranges,codePoint)=>{let low=0,high=Math.floor(ranges.length/2)-1;for(;low<=high;){let mid=Math.floor((low+high)/2),i=mid*2;if(codePoint<ranges[i])high=mid-1;else if(codePoint>ranges[i+1])
low=mid+1;else return!0}return!1};var commonCjkCodePoint=19968,[wideFastPathStart,wideFastPathEnd]=findWideFastPathRange(wideRanges);function findWideFastPathRange(ranges){let fastPathStart=ranges[0],fastPathEnd=ranges[1];for(let index=0;index<
ranges.length;index+=2){let start=ranges[index],end=ranges[index+1];if(commonCjkCodePoint>=start&&commonCjkCodePoint<=end)return[start,end];end-start>fastPathEnd-fastPathStart&&(fastPathStart=start,fastPathEnd=
end)}return[fastPathStart,fastPathEnd]}var isAmbiguous=codePoint=>codePoint<161||codePoint>1114109?!1:isInRange(ambiguousRanges,codePoint),isFullwidth=codePoint=>codePoint<fullwidthMinimalCodePoint||codePoint>
fullwidthMaximumCodePoint?!1:isInRange(fullwidthRanges,codePoint);var isWide=codePoint=>codePoint>=wideFastPathStart&&codePoint<=wideFastPathEnd?!0:codePoint<wideMinimalCodePoint||codePoint>wideMaximumCodePoint?!1:isInRange(wideRanges,codePoint);function validate(codePoint){if(!Number.isSafeInteger(codePoint))throw new TypeError(`Expected a code point, got \`${typeof codePoint}\`.`)}function eastAsianWidth(codePoint,{ambiguousAsWide=!1}={}){return validate(codePoint),isFullwidth(codePoint)||isWide(codePoint)||ambiguousAsWide&&isAmbiguous(codePoint)?2:1}var PROSE_WIDTH=100,CODE_WIDTH=160,CODE_LEAD=40;function frame(finding,paint){let{severity,rule,message:message2,file,line,column,excerpt,rendered,help,related,url}=finding,lastNumber=shown=>shown?shown.
line+shown.lines.length-1:0,margin=" ".repeat(String(Math.max(line,lastNumber(excerpt),lastNumber(rendered))).length),gutter=(number="")=>paint("gutter",`${String(number).padStart(margin.length)} |`),
note=(label2,lines)=>lines.map((text,at)=>at===0?`${margin} ${paint("gutter","=")} ${paint("strong",`${label2}:`)} ${text}`:`${margin}${" ".repeat(label2.length+5)}${text}`),faultyLine=excerpt?.lines[line-
excerpt.line]??"",skip=faultyLine.length>CODE_WIDTH?Math.max(Math.min(column,faultyLine.length)-CODE_LEAD,0):0,source=excerpt?.lines.flatMap((text,at)=>{let row=`${gutter(excerpt.line+at)} ${inView(text,
skip)}`.trimEnd();if(excerpt.line+at!==line)return[row];let{indent,width}=underline(finding,text,skip);return[row,`${gutter()} ${" ".repeat(indent)}${paint(severity,"^".repeat(width))}`]});return[`${paint(
severity,`${severity}[${visible(rule)}]`)}${paint("strong",`: ${visible(message2)}`)}`,`${margin}${paint("gutter","-->")} ${visible(file)}:${line}:${column}`,...source?[gutter(),...source]:[],...rendered?
note("output",["the template renders this"]):[],...rendered?.lines.map((text,at)=>`${gutter(rendered.line+at)} ${inView(text,0)}`.trimEnd())??[],...related.flatMap(place=>note("note",[visible(`${place.
file}:${place.line}: ${place.message}`)])),...note("help",wrap(visible(help??""))),...note(finding.fix?.safe?"fix":"possible fix",fixLines(finding,skip)),...note("docs",url?[visible(url)]:[])].join(`
`)}function inView(text,skip){let shown=visible(text.slice(skip,skip+CODE_WIDTH).replaceAll("	","\u2192"));return`${skip>0&&text!==""?"\u2026":""}${shown}${text.length>skip+CODE_WIDTH?"\u2026":""}`}function columnsOf(text){
return Array.from(text.replace(new RegExp("\\p{Mn}","gu"),""),character=>eastAsianWidth(character.codePointAt(0)??0)).reduce((sum,width)=>sum+width,0)}function underline({line,column,endLine,endColumn},text,skip){
let start=Math.min(column-1,text.length),end=Math.min(endLine===line?endColumn-1:text.trimEnd().length,skip+CODE_WIDTH);return{indent:columnsOf(text.slice(skip,start))+(skip>0?1:0),width:Math.max(columnsOf(
text.slice(start,end)),1)}}function fixLines(finding,skip){if(!finding.fix)return[];let lines=fixPreview(finding);if(!lines)return[`available with ${finding.fix.safe?"--fix":"--fix-unsafe"}`];if(lines.
length===0)return["remove the line"];let[only=""]=lines,before=finding.excerpt?.lines[(finding.fix.edits[0]?.line??0)-finding.excerpt.line]??"";if(lines.length===1&&only.trim()===before.trim()&&only.trimEnd()!==
before.trimEnd())return[`indent the line to column ${only.length-only.trimStart().length+1}, with spaces`];let indent=Math.min(...lines.map(text=>text.length-text.trimStart().length));return lines.map(
text=>skip>0?inView(text,skip):inView(text.slice(indent),0))}function wrap(text){let lines=[];for(let word of text.split(" ").filter(Boolean)){let last=lines.at(-1);last!==void 0&&last.length+word.length<
PROSE_WIDTH?lines[lines.length-1]=`${last} ${word}`:lines.push(word)}return lines}var ANSI_CODES={error:"1;31",warning:"1;33",notice:"1;36",strong:"1",gutter:"1;34",good:"1;32"};function palette(colour){return colour?(style,text)=>`\x1B[${ANSI_CODES[style]}m${text}\x1B[0m`:(_,text)=>text}var MOST_SKIPPED=10,MOST_PHRASES=50;function formatFindings(findings,{colour=!1}={}){let paint=palette(colour);return inertInLogs(findings.map(finding=>`${frame(finding,paint)}
`).join(`
`))}function formatText(report,{colour=!1}={}){let paint=palette(colour),tone=report.failedRules?"error":report.findings[0]?.severity??(checkedNothing(report)?"warning":"good"),skipped=skippedLines(report.
files.skipped),unjudged=[...report.suppressed.filter(({editedBy})=>editedBy).map(({file,line,rule,reason})=>`${file}:${line}: ${rule} (${reason})`),...unknownsByFile(report).map(({file,words})=>`${file}\
: ${words}`)],blocks=[...report.findings.map(finding=>frame(finding,paint)),...report.changes.map(entry=>planBlock(entry,paint)),configurationBlock(report,paint),unjudged.length>0&&block(paint("strong",
"not judged:"),unjudged,MOST_SKIPPED),skipped.length>0&&block(paint("strong","skipped:"),skipped,MOST_SKIPPED),uncheckedChanges(report,visible),`${paint(tone,`${headline(report)}.`)} ${coverage(report)}`];
return inertInLogs(`${blocks.filter(Boolean).join(`

`)}
`)}function skippedLines(skipped){return skipped.length<=MOST_SKIPPED?skipped.map(({file,reason})=>`${file}: ${reason}`):[...groupBy(skipped,({reason})=>reason)].sort(([,left],[,right])=>left.length-right.
length).map(([reason,[{file},...others]])=>others.length>0?`${file} and ${others.length} like it: ${reason}`:`${file}: ${reason}`)}function block(heading,items,most){let rest=items.length>most?[`  and\
 ${items.length-most} more; --format json lists them all`]:[];return[heading,...items.slice(0,most).map(item=>`  - ${visible(item)}`),...rest].join(`
`)}function planBlock(entry,paint){let subject=entry.path&&entry.path!==entry.name?`${entry.name} (${entry.path})`:entry.name,heading=`${paint("strong","plan:")} ${entry.kind} ${visible(subject)}${planStatus(
entry)}`;return block(heading,planPhrases(entry,String),MOST_PHRASES)}function configurationBlock({configuration},paint){let{changed=!1,silenced=[],defaultsUsed}=configuration??{};if(defaultsUsed)return`${paint(
"strong","configuration:")} ${DEFAULTS_USED}`;if(!changed&&silenced.length===0)return"";let effects=[changed&&"edits it",silenced.length>0&&`newly silences ${count(silenced.length,"finding")}`];return block(
`${paint("strong","configuration:")} this change ${effects.filter(Boolean).join(" and ")}`,silenced.map(({file,line,rule,message:message2,reason})=>`${file}:${line}: ${rule}: ${message2} (${reason})`),
MOST_PHRASES)}var FORMATS=["text","json","sarif","github","markdown"],FORMATTERS={text:formatText,json:printJson,sarif:report=>printJson(sarifLog(report)),github:formatCommands,markdown:report=>inertInLogs(fullSummary(
report,{}))};function formatReport(report,format,options={}){if(!FORMATS.includes(format))throw new UsageError(`The format is one of ${listOf(FORMATS,"or")}.`);return FORMATTERS[format](report,options)}var isText=given=>typeof given=="string",isObject=given=>typeof given=="object"&&given!==null,TEXTS=["a list of strings",given=>Array.isArray(given)&&given.every(isText)],oneOf=(...words)=>[words.join(
" or "),given=>words.includes(given)],FORMS={root:["a string",isText],workspace:["what memoryWorkspace gives",given=>given instanceof Workspace],paths:TEXTS,config:["a path or a configuration",given=>isText(
given)||isObject(given)],base:["a git revision or a workspace",given=>isText(given)||given instanceof Workspace],configFrom:oneOf("head","base"),scope:oneOf("new","all"),installer:["a string or a list\
 of strings",given=>[given].flat().every(isText)],today:['a day, such as "2030-06-01"',isDay],fleet:oneOf(!0,!1),rules:["a list of rules",given=>Array.isArray(given)&&given.every(isObject)],onProgress:[
"a function",given=>typeof given=="function"]};function requireValidOptions(options){if(!isObject(options))throw new UsageError('The options are an object, such as { root: "." }.');let forms=new Map(Object.
entries(FORMS));for(let[name,given]of Object.entries(options)){let form=forms.get(name),meant=suggestion(name,forms.keys());if(meant!=="")throw new UsageError(`There is no option ${quote(name)}.${meant}`);
if(form&&given!==void 0&&!form[1](given))throw new UsageError(`The option ${quote(name)} takes ${form[0]}.`)}}function newlySilenced(byBase,byHead){let reported=new Map([...byHead.fresh,...byHead.existing].map(({finding})=>[finding.fingerprint,finding.severity])),reasons=new Map(byHead.suppressed.map(({finding,
reason})=>[finding.fingerprint,reason]));return[...byBase.fresh,...byBase.existing].flatMap(({finding})=>{let severity=reported.get(finding.fingerprint);if(finding.rule.startsWith("config/")||severity&&
isAtLeast(severity,finding.severity))return[];let otherwise=severity?`the configuration lowers it to ${severity}`:"the configuration turns its rule off or excludes its file";return[{...finding,reason:reasons.
get(finding.fingerprint)??otherwise}]})}async function settingsOfBase(base,config,rules){try{return await loadSettings(base,config,rules)}catch(error){if(!(error instanceof UsageError))throw error;return{...await loadSettings(base,{},rules),
isInvalid:!0}}}async function analyseHead(options){let{head,paths}=openRevisions(options),{clusters,isExcluded}=await loadSettings(head,options.config,withCustomRules([])),declaredClusters=clusters.map(
entry=>declareCluster(head,entry,!1)),installers=installerVersions(options.installer),db=analyse(head,{scope:{declaredClusters,isExcluded,askedFor:paths,installers}});return db.get(everything),db}async function check(options={}){
requireValidOptions(options);let{config,scope="new",onProgress}=options,{head,base,paths}=openRevisions(options),rules=withCustomRules(options.rules??[]),installers=installerVersions(options.installer),
headSettings=await loadSettings(head,config,rules),baseSettings=base&&await settingsOfBase(base,config,rules);function judgeBy(settings,onlyOldSilencers){let common={isExcluded:settings.isExcluded,askedFor:paths},
{reads}=settings,declaredInBase=(base&&baseSettings?.clusters.map(entry=>declareCluster(base,entry,!0)))??[],before=base&&analyse(base,{reads,scope:{...common,installers:new Map,declaredClusters:declaredInBase}}),
declaredClusters=headSettings.clusters.map(entry=>declareCluster(head,entry,!1)),db2=analyse(head,{reads,base:before,scope:{...common,installers,declaredClusters}});base||db2.set(auditDay,options.today),
onProgress?.("Reading files"),db2.get(everything),before&&onProgress?.("Reading the base revision"),before?.get(everything);let oldComments=new Set(before?.get(ignoreComments).map(({identity})=>identity)),
isOld=({identity})=>oldComments.has(identity);return onProgress?.("Running rules"),{db:db2,isNew:({comment,edit})=>comment?!isOld(comment):!!edit&&!!before&&!makesEdit(before,edit),judgement:judge({head:db2,
base:before,settings,scope,honours:onlyOldSilencers?isOld:()=>!0,onlyOldEdits:onlyOldSilencers})}}let byHead=judgeBy(headSettings,!1);if(!baseSettings)return buildReport(byHead.db,byHead.judgement,paths,
void 0,options.fleet?options.today??today():void 0);let changed=[...headSettings.files,...baseSettings.files].some(path=>byHead.judgement.comparison?.fileChanged(path)),byBase=changed||byHead.judgement.
suppressed.some(byHead.isNew)?judgeBy(baseSettings,!0):byHead,{db,judgement}=options.configFrom==="base"?byBase:byHead;return buildReport(db,judgement,paths,{changed,...baseSettings.isInvalid&&options.
configFrom==="base"&&{defaultsUsed:!0},silenced:newlySilenced(byBase.judgement,byHead.judgement)})}export{editedLines,linesTouched,annotationText,annotationColumns,workflowCommands,printJson,fit,CLUSTER_COLUMNS,HEADINGS,clusterCells,overview,driftTitle,valuesPhrase,fleetSections,UNLINKED,SEVERITY_LABELS,
sentence,ruleLink,explanation,fixDiff,DEFAULT_NAME,verdictSection,findingSections,changeSections,fullSummary,formatFindings,FORMATS,formatReport,analyseHead,check};
