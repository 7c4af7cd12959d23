import{createRequire as __require_from}from'node:module';const require=__require_from(import.meta.url);
import{applyFixes}from"./chunk-NXIOODCL.js";import{CLUSTER_COLUMNS,FORMATS,HEADINGS,UNLINKED,analyseHead,check,clusterCells,driftTitle,fit,fleetSections,formatFindings,formatReport,overview,printJson,
valuesPhrase}from"./chunk-N7Y6OANB.js";import{explain,lineOf}from"./chunk-ISH7TOW5.js";import{ACTION,CONFIG_FILES,Database,MANUAL,RuleFailures,SCHEMAS,SEVERITIES,VERSION,ancestorsOf,builtInRules,
clusters,clustersOfFile,clustersWithPlans,code,compareMinors,compareVersions,destinedObjects,detailsOf,diskWorkspace,effectiveInventories,environments,exitCodeOf,explainedNodes,filesWithRole,formatHost,
formatList,formatVersion,graphLines,hiddenFiles,inertInLogs,inventoryFor,irregularStep,isAtLeast,isFolderOnDisk,isHiddenIn,isInstalled,isWithin,manualEntryOf,matchesIn,meantPattern,memoryWorkspace,minorOf,
nameOf,openRevisions,overlayWorkspace,parseRelease,parseVersion,problems,prose,reasonToLeave,refusals,rejectedInventories,removalOf,ruleFailures,runRules,shownName,summariseFleet,today,upgraders,visible,
workTreeOf}from"./chunk-XYGNQRND.js";import{UsageError,__export,compareText,count,didYouMean,groupBy,listOf,quote,stringAt,suggestion,textOf,traceToFile}from"./chunk-MU6GHAPQ.js";var check_exports={};__export(check_exports,{help:()=>help,run:()=>run});import{parseArgs}from"node:util";function oneOf(flag,given,allowed){let choice=allowed.find(candidate=>candidate===given);if(!choice)throw new UsageError(`--${flag} takes ${listOf(allowed,"or")}, not "${given}".`);return choice}import{existsSync,realpathSync}from"node:fs";import{basename,dirname,isAbsolute,join,relative,resolve,sep}from"node:path";function absolute(path){let full=resolve(path);if(!existsSync(dirname(full)))throw new UsageError(`There is no file or folder "${path}".`);return join(realpathSync(dirname(full)),basename(full))}function holds(folder,path){
let way=relative(folder,path);return way!==".."&&!way.startsWith(`..${sep}`)&&!isAbsolute(way)}function findRoot(paths){let all=(paths.length>0?paths:["."]).map(absolute),[first=""]=all,folder=isFolderOnDisk(
first)?first:dirname(first),workTree=workTreeOf(folder);if(workTree!==void 0)return realpathSync(workTree);if(all.length===1&&folder===first)return realpathSync(folder);let here=realpathSync(".");if(all.
every(path=>holds(here,path)))return here;for(;!all.every(path=>holds(folder,path))&&folder!==dirname(folder);)folder=dirname(folder);return folder}function fromRoot(root,path){let full=absolute(path);
if(existsSync(full)&&realpathSync(full)===root)return"";if(!holds(root,full))throw new UsageError(`"${path}" is outside the repository ${root}.`);return relative(root,full).split(sep).join("/")}var CLEAR_LINE="\r\x1B[K";function wantsColour(stream){let{NO_COLOR,FORCE_COLOR,TERM}=process.env;return NO_COLOR?!1:FORCE_COLOR?FORCE_COLOR!=="0":stream.isTTY&&TERM!=="dumb"}async function withProgress(work){
let{stderr}=process,isLate=()=>stderr.isTTY&&performance.now()>1e3;try{return await work(stage=>{isLate()&&stderr.write(`${CLEAR_LINE}${stage}\u2026`)})}finally{isLate()&&stderr.write(CLEAR_LINE)}}var help=`Follows the references in Ansible, GitOps and Kubernetes installer files, and finds the faulty line.

Usage:
  cluster-preflight [check] [PATH...]      Check the repository, and report on PATH
  cluster-preflight inventory SOURCE...    Print an inventory as ansible-inventory does
  cluster-preflight explain HOST [VAR]     Show where a host's or a group's value comes from
  cluster-preflight fleet-report           List the clusters, and what differs between them
  cluster-preflight plan-upgrade --to ...  List the releases of an upgrade, and the edits for each
  cluster-preflight rules [ID]             List the rules, or describe one
  cluster-preflight language-server        Serve an editor
  cluster-preflight init                   Write a workflow and a starter configuration

Options of check:
  --format FORMAT            text (default), json, sarif, github or markdown
  --fail-on LEVEL            error (default), warning, notice or never
  --base REF                 Report only what is new since REF, and what the change does
  --config FILE              Use instead of .cluster-preflight.yml
  --installer NAME@VERSION   Check against this release; repeatable
  --tracked-only             Leave out untracked files, as a commit would
  --fix                      Apply the safe fixes
  --fix-unsafe               Apply all fixes, including those that are a guess
  --help, --version          Each command has its own --help

Examples:
  cluster-preflight inventory/prod
  cluster-preflight --base origin/main
  cluster-preflight --installer kubespray@2.31.0

Exit codes: 0 no finding at or above --fail-on, 1 at least one, 2 the check could not run.`;async function run(args){let{values,positionals}=parseArgs({args,allowPositionals:!0,options:{format:{type:"\
string",default:"text"},"fail-on":{type:"string",default:"error"},base:{type:"string"},config:{type:"string"},installer:{type:"string",multiple:!0},"tracked-only":{type:"boolean"},fix:{type:"boolean"},
"fix-unsafe":{type:"boolean"}}}),format=oneOf("format",values.format,FORMATS),failOn=oneOf("fail-on",values["fail-on"],[...SEVERITIES,"never"]),root=findRoot(positionals),options={root,workspace:values["\
tracked-only"]?diskWorkspace(root,[],!0):void 0,paths:(positionals.length>0?positionals:["."]).map(path=>fromRoot(root,path)),config:values.config===void 0?void 0:fromRoot(root,values.config),base:values.
base,installer:values.installer,today:values["tracked-only"]?void 0:today()},unsafe=values["fix-unsafe"],{report,fixed}=await withProgress(async onProgress=>values.fix||unsafe?applyFixes({...options,unsafe,
onProgress}):{report:await check({...options,onProgress}),fixed:void 0});for(let[name,given]of values.installer?.map(each=>each.split(/@v?/))??[]){let usesIt=({installer,version,evidence})=>installer===
name||version===given&&evidence?.file===void 0;report.clusters.some(usesIt)||process.stderr.write(`No cluster that could be read uses ${name??""}, so --installer changed nothing.
`)}if(fixed){let guesses=unsafe?0:report.findings.filter(({fix})=>fix&&!fix.safe).length,more=guesses>0?` --fix-unsafe would also apply ${count(guesses,"guess","guesses")}.`:"";process.stderr.write(`F\
ixed ${count(fixed.length,"finding")}.${more}
`)}if(process.stdout.write(formatReport(report,format,{colour:wantsColour(process.stdout)})),format!=="text")for(let failure of ruleFailures(report))process.stderr.write(`${failure}
`);return exitCodeOf(report,failOn)}var explain_exports={};__export(explain_exports,{help:()=>help3,run:()=>run3});import{existsSync as existsSync3}from"node:fs";import{parseArgs as parseArgs3}from"node:util";function where({file,line,place}){return file===void 0?`by ${place}`:`at ${file}:${line??1} (${place})`}function playLines({set,inPlays=[],readAt=[]}){return[...inPlays.map(each=>`  ${set?"but ":""}in\
 ${listOf(each.playbooks)} it is ${each.value}, set ${where(each)}`),...readAt.map(({file,line})=>`  read at ${file}:${line}`)]}function outcomeLines({name,set,evaluated,overrides,hosts,meant,inPlays},about){
let inGroup=hosts.length===about.hosts.length?`${set?"every":"any"} host`:listOf(hosts),who=about.kind==="group"?inGroup:`this ${about.kind}`;return!set&&inPlays?[`${name} is not in the inventory for ${who}`]:
set?[`${name} = ${set.value}`,...about.kind==="group"?[`  on ${who}`]:[],...evaluated===void 0?[]:[`  evaluates to ${evaluated}`],`  set ${where(set)}`,...overrides.flatMap(beaten=>[`  ${beaten.merged?
"merged over":"beats"} ${beaten.value}, set ${where(beaten)}`,`    because ${beaten.because}`])]:[`${name} is not set for ${who}.${meant===void 0?"":` Did you mean ${quote(meant)}?`}`]}function linesOf(explanation){
let{kind,name,inventory,file,line,groups,hosts,hostsKnown,unreadable,variables}=explanation,members=`${count(hosts.length,"host")}${hosts.length>0?`: ${listOf(hosts)}`:""}`;return[`${kind==="group"?"g\
roup ":""}${name} in ${inventory} (${file}:${line})`,...groups?[`groups, weakest first: ${groups.join(", ")}`]:[],...kind==="group"?[`${members}${hostsKnown?"":"; the run may add more"}`]:[],...unreadable.
map(path=>`${path} cannot be read, and may set or override any of this`),...variables.flatMap(outcome=>["",...outcomeLines(outcome,explanation),...playLines(outcome)])]}function explanationText(explanations){
return inertInLogs(explanations.map(each=>`${linesOf(each).map(visible).join(`
`)}
`).join(`
`))}var inventory_exports={};__export(inventory_exports,{formatRejection:()=>formatRejection,help:()=>help2,run:()=>run2});import{existsSync as existsSync2}from"node:fs";import{parseArgs as parseArgs2}from"node:util";var help2=`Prints an inventory as ansible-inventory does, without Ansible. Values are shown as they are, secrets included.

Usage:
  cluster-preflight inventory [SOURCE...] --list
  cluster-preflight inventory [SOURCE...] --graph [GROUP]
  cluster-preflight inventory [SOURCE...] --host NAME

A source is a file, a folder, or host names with commas. With none, ansible.cfg in the current folder gives the source.

Options:
  -i, --inventory SOURCE     Another way to give a source; repeatable
  -e, --extra-vars @FILE     Variables that override all others; repeatable
  --playbook-dir FOLDER      Read group_vars and host_vars from here, instead of the current folder
  --export                   Keep variables on their groups

Examples:
  cluster-preflight inventory inventory/prod --list
  cluster-preflight inventory -i common.ini -i prod.ini --graph kube_node
  cluster-preflight inventory inventory/prod --host node1

Exit codes: 0 printed, 1 Ansible would reject the inventory, 2 the command could not run.`,LINES_PER_WRITE=1e4;function insideOrNothing(root,path){try{return path===void 0?void 0:fromRoot(root,path)}catch{
return}}function extraVarsFile(argument){if(argument.startsWith("@"))return argument.slice(1);throw new UsageError("--extra-vars takes a file, written as @FILE.")}function formatRejection(inventory){let{
notes}=detailsOf(inventory),db=new Database(memoryWorkspace({})).set(problems,notes.problems).set(refusals,notes.refusals),failures=new RuleFailures,findings=runRules(builtInRules.filter(({on})=>on===
problems||on===refusals),db,(_,reported)=>reported,failures).map(({finding})=>finding),[failed]=failures.all;if(failed)throw new Error(`the rule ${failed.rule} failed (${failed.error})`);return`${formatFindings(
findings,{colour:wantsColour(process.stderr)}).trimEnd()}
`}function groupOf({groups},name){let group=groups.get(name);if(!group)throw new UsageError(`The inventory has no group "${name}".${suggestion(name,groups.keys())}`);return group}function hostOf(inventory,name){
let[only,...others]=inventory.hostsOf(name),host=inventory.hosts.get(name)??(others.length===0?only:void 0);if(!host)throw new UsageError(`The inventory has no host "${name}".${suggestion(name,inventory.
hosts.keys())}`);return host}function printLines(lines){let batch=[];for(let line of lines)batch.push(`${line}
`)<LINES_PER_WRITE||(process.stdout.write(batch.join("")),batch=[]);process.stdout.write(batch.join(""))}function run2(args){let{values,positionals}=parseArgs2({args,allowPositionals:!0,options:{inventory:{
type:"string",short:"i",multiple:!0,default:[]},"extra-vars":{type:"string",short:"e",multiple:!0,default:[]},"playbook-dir":{type:"string"},export:{type:"boolean"},list:{type:"boolean"},graph:{type:"\
boolean"},host:{type:"string"}}});if([values.list,values.graph,values.host].filter(action=>action!==void 0).length!==1)throw new UsageError("Give one of --list, --graph and --host NAME.");let last=positionals.
at(-1)??"",namesGroup=values.graph&&args.at(args.indexOf("--graph")+1)===last&&(values.inventory.length>0||!(existsSync2(last)||/[,/]/.test(last))),sources=[...values.inventory,...namesGroup?positionals.
slice(0,-1):positionals],isHostList=source=>source.includes(",")&&!existsSync2(source),here=["ansible.cfg","group_vars","host_vars"].some(name=>existsSync2(name))?["."]:[],root=findRoot([...sources.filter(
source=>!isHostList(source)),...here]),inventory=inventoryFor(diskWorkspace(root),{sources:sources.map(source=>isHostList(source)?source:fromRoot(root,source)),extraVars:values["extra-vars"].map(argument=>fromRoot(
root,extraVarsFile(argument))),graphOnly:values.graph,exported:values.export,workingFolder:insideOrNothing(root,"."),config:insideOrNothing(root,process.env.ANSIBLE_CONFIG),playbookFolder:values["play\
book-dir"]===void 0?void 0:fromRoot(root,values["playbook-dir"])}),{notes,ingredients}=detailsOf(inventory);if(inventory.rejected)return process.stderr.write(formatRejection(inventory)),1;for(let[path,
reason]of notes.unseen)process.stderr.write(`Left out ${JSON.stringify(path)}: ${reason}.
`);let exported=ingredients.settings.exportsGroups;return values.graph?printLines(graphLines(groupOf(inventory,namesGroup?last:"all"))):values.host===void 0?printLines([formatList(inventory,exported)]):
printLines([formatHost(inventory,hostOf(inventory,values.host),exported)]),0}function originOf({value,place,at}){return{value,place,layer:at?"patch":"default",...at&&lineOf(at)}}function explainNode(node,path,showSecrets){let hosts=[node.name],all=node.settings(showSecrets),dotted=path?.
startsWith("/")?path.slice(1).replaceAll("/",".").replaceAll("~1","/"):path?.replace(/^\./,""),found=all.filter(({name})=>dotted===void 0||`${name}.`.startsWith(`${dotted}.`)).map(({name,assignments:[
winner,...beaten]})=>{let overrides=beaten.map(each=>({...originOf(each),merged:!1,because:"what is applied later wins"}));return{name,hosts,set:originOf(winner),overrides}}),meant=didYouMean(dotted??
"",all.map(({name})=>name));return{inventory:node.cluster,kind:"node",name:node.name,...lineOf(node.at),hosts,hostsKnown:!0,unreadable:node.unreadable,variables:found.length>0||dotted===void 0?found:[
{name:dotted,hosts,set:null,overrides:[],meant}]}}var help3=`Shows a host's effective value, where it is set, and each definition that it overrides.
For a group, it shows each value that its hosts have, and which hosts have it.

Usage:
  cluster-preflight explain HOST [VARIABLE]
  cluster-preflight explain GROUP [VARIABLE]
  cluster-preflight explain NODE [PATH]

It looks in every inventory of the repository, and includes what a known installer adds: its groups and defaults.
For a node that is configured by patches, it shows the settings at a dotted path, and each patch that they beat.

Options:
  -i, --inventory PATH       Only inventories at or under this path, or the declared cluster of this name; repeatable
  --config FILE              Use instead of .cluster-preflight.yml
  --format FORMAT            text (default) or json
  --show-secrets             Do not mask passwords, keys and tokens

Examples:
  cluster-preflight explain node1
  cluster-preflight explain node1 kube_version -i inventory/prod
  cluster-preflight explain kube_node kube_version --format json

Exit codes: 0 explained, 1 the variable is not set or Ansible would reject the inventory, 2 the command could not run.`;async function run3(args){let{values,positionals}=parseArgs3({args,allowPositionals:!0,
options:{inventory:{type:"string",short:"i",multiple:!0,default:[]},config:{type:"string"},format:{type:"string",default:"text"},"show-secrets":{type:"boolean",default:!1}}}),format=oneOf("format",values.
format,["text","json"]),[subject,variable,...rest]=positionals;if(subject===void 0||rest.length>0)throw new UsageError("Give a host or a group, and at most one variable.");let typedPaths=values.inventory.
filter(path=>existsSync3(path)),root=findRoot(typedPaths),paths=typedPaths.map(path=>fromRoot(root,path)),config=values.config===void 0?void 0:fromRoot(root,values.config),isWanted=({name,files})=>values.
inventory.length===0||values.inventory.includes(name)||paths.some(path=>[...files].some(file=>isWithin(file,path))),db=await analyseHead({root,paths,config}),views=[...db.get(effectiveInventories),...db.
get(rejectedInventories)].filter(isWanted),accepted=views.filter(({rejected})=>!rejected),nodes=db.get(explainedNodes).filter(({cluster,at})=>isWanted({name:cluster,files:new Set([at.file.path])})),found=[
...accepted.flatMap(inventory=>explain(db,inventory,subject,variable,values["show-secrets"])??[]),...nodes.filter(({name})=>name===subject).map(node=>explainNode(node,variable,values["show-secrets"]))],
broken=views.filter(({rejected,hosts,groups})=>rejected&&(hosts.has(subject)||groups.has(subject)||found.length===0));for(let inventory of broken)process.stderr.write(formatRejection(inventory));if(found.
length+broken.length===0){let meant=suggestion(subject,[...accepted.flatMap(({hosts,groups})=>[...hosts.keys(),...groups.keys()]),...nodes.map(({name})=>name)]);throw nodes.length>0?new UsageError(`Th\
ere is no host, group or node ${quote(subject)}.${meant}`):new UsageError(views.length===0?"No inventory was found.":`No inventory has the host or group ${quote(subject)}.${meant}`)}return process.stdout.
write(format==="json"?printJson({version:1,explanations:found}):explanationText(found)),found.some(({variables})=>variable===void 0||variables.some(({set,inPlays})=>set??inPlays))&&broken.length===0?0:
1}var fleet_report_exports={};__export(fleet_report_exports,{help:()=>help4,run:()=>run4});import{parseArgs as parseArgs4}from"node:util";function table(header,rows){if(rows.length===0)return[];let all=[header,...rows],widths=header.map((_,column)=>all.reduce((most,row)=>Math.max(most,row[column]?.length??0),0)),padded=row=>row.map((cell,column)=>cell.
padEnd(widths[column]??0));return["",...all.map(row=>padded(row).join("  ").trimEnd())]}function driftLines(drift){return["",driftTitle(drift,visible),...[...groupBy(drift.differences,({kind})=>kind)].
flatMap(([kind,differences])=>[`  ${HEADINGS[kind]}`,...differences.map(each=>`    ${visible(each.name)}: ${valuesPhrase(each,visible)}`)])]}function fleetText(fleet){let lines=[overview(fleet,visible),
...table(CLUSTER_COLUMNS,fleet.clusters.map(cluster=>[visible(cluster.name),...clusterCells(cluster,visible)])),...table(["Inventory","Hosts","Path"],fleet.inventories.map(({name,hosts,path})=>[visible(
name),String(hosts??"unknown"),visible(path)])),...fleet.drift.flatMap(driftLines)];return inertInLogs(`${lines.join(`
`)}
`)}var help4=`Shows one row for each cluster, then what differs between sibling environments.

Usage:
  cluster-preflight fleet-report [PATH...]

With paths, it compares only the clusters and inventories that have a file there. Only values known to be harmless are shown.

Options:
  --format FORMAT            text (default), json or markdown
  --config FILE              Use instead of .cluster-preflight.yml

Examples:
  cluster-preflight fleet-report
  cluster-preflight fleet-report inventory/staging inventory/prod --format markdown

Exit codes: 0 printed, 2 the command could not run.`,FORMATTERS={text:fleetText,json:fleet=>printJson({version:1,...fleet}),markdown:fleet=>inertInLogs(fit(fleetSections(fleet,UNLINKED),1/0)).trimStart()||
fleetText(fleet)};async function run4(args){let{values,positionals}=parseArgs4({args,allowPositionals:!0,options:{format:{type:"string",default:"text"},config:{type:"string"}}}),format=oneOf("format",
values.format,["text","json","markdown"]),root=findRoot(positionals),paths=(positionals.length>0?positionals:["."]).map(path=>fromRoot(root,path)),config=values.config===void 0?void 0:fromRoot(root,values.
config),db=await analyseHead({root,paths,config}),isWanted=file=>paths.some(path=>isWithin(file,path));process.stdout.write(FORMATTERS[format](summariseFleet(db,today(),({files})=>[...files].some(isWanted))));
let unread=[...db.get(hiddenFiles).keys()].filter(isWanted).map(visible);return unread.length>0&&process.stderr.write(inertInLogs(`Faults keep ${listOf(unread)} out of this report. "cluster-preflight \
check" shows them.
`)),0}var init_exports={};__export(init_exports,{help:()=>help5,run:()=>run5});import{lstatSync,mkdirSync,writeFileSync}from"node:fs";import{dirname as dirname2,join as join2}from"node:path";import{parseArgs as parseArgs5}from"node:util";var help5=`Writes a GitHub workflow and a starter configuration. It overwrites nothing.

Usage:
  cluster-preflight init [FOLDER]

The workflow checks pull requests and merge queues, audits the repository weekly, and can be run by hand.`,WORKFLOW=`name: cluster-preflight

on:
  pull_request:
  merge_group:
  schedule:
    - cron: '17 5 * * 1'
  workflow_dispatch:

permissions:
  contents: read
  checks: write
  pull-requests: write
  issues: write # for the audit's tracking issue

concurrency:
  group: cluster-preflight-\${{ github.ref }}

jobs:
  preflight:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ${ACTION}
        with:
          audit-issue: true
`,CONFIGURATION=`# yaml-language-server: $schema=${SCHEMAS}/config.schema.json
# Every key is optional: ${MANUAL}/configuration.md
extends: recommended

# exclude: ['legacy/**']

# rules:
#   cluster/public-range: off

# ignores:
#   - rule: cluster/etcd-quorum
#     files: ['lab/**']
#     reason: two machines on purpose

# clusters:
#   prod:
#     inventory: inventory/prod
#     installer: kubespray@2.30.0
#     live: true
`,FILES=[{names:[".github/workflows/cluster-preflight.yml",".github/workflows/cluster-preflight.yaml"],text:WORKFLOW},{names:CONFIG_FILES,text:CONFIGURATION}];function run5(args){let[folder=".",another]=parseArgs5(
{args,allowPositionals:!0}).positionals;if(another!==void 0||!isFolderOnDisk(folder))throw new UsageError("init takes at most one folder, which must exist.");let root=findRoot([folder]),entryAt=path=>lstatSync(
join2(root,path),{throwIfNoEntry:!1});for(let{names,text}of FILES){let[path]=names,obstacle=ancestorsOf(path).findLast(folder2=>entryAt(folder2)?.isDirectory()===!1);if(obstacle!==void 0)throw new UsageError(
`${path} cannot be written: ${obstacle} is not a folder.`);let existing=names.find(name=>entryAt(name));existing===void 0&&(mkdirSync(dirname2(join2(root,path)),{recursive:!0}),writeFileSync(join2(root,
path),text,{flag:"wx"})),process.stderr.write(existing===void 0?`Wrote ${path}
`:`Kept ${existing}, which exists
`)}return 0}var language_server_exports={};__export(language_server_exports,{help:()=>help6,run:()=>run6});import{parseArgs as parseArgs6}from"node:util";var help6=`Serves an editor by the Language Server Protoco\
l, on standard input and output.

Usage:
  cluster-preflight language-server

Options:
  --stdio                    Accepted, because editors pass it
  --clientProcessId ID       Exit when this process has ended

An editor starts it, and names the folders to check.`;async function run6(args){parseArgs6({args,options:{stdio:{type:"boolean"},clientProcessId:{type:"string"}}});let{serve}=await import("./server-22Q4DNJW.js");
return serve(process.stdin,process.stdout),0}var plan_upgrade_exports={};__export(plan_upgrade_exports,{help:()=>help7,run:()=>run7});import{parseArgs as parseArgs7}from"node:util";var MOST_NAMED=20,namesOf=some=>listOf(some.map(({name})=>quote(shownName(name))),"or",MOST_NAMED);function upgraderFor(db,installer){let all=db.get(upgraders),upgrader=all.find(each=>each.installer===
installer);if(upgrader)return upgrader;let known=listOf(all.map(each=>each.installer),"and",1/0);throw new UsageError(`There are no upgrade routes for ${installer}, only for ${known}.`)}function named(all,wanted){
let path=wanted.replace(/^\.\/|\/$/g,""),exact=all.filter(({name,cluster})=>[name,cluster.name,cluster.path].includes(path));return exact.length>0?exact:all.filter(({cluster})=>isWithin(cluster.path,path))}
function chooseCluster(db,installer,wanted){let all=db.get(environments).filter(({cluster})=>isInstalled(cluster)),candidates=wanted===void 0?all:named(all,wanted),[chosen,...others]=candidates.filter(
({cluster})=>cluster.installer===installer);if(chosen&&others.length===0)return chosen;if(chosen)throw new UsageError(`Name one ${installer} cluster: ${namesOf([chosen,...others])}.`);if(candidates.length>
0){let used=listOf([...new Set(candidates.map(({cluster})=>cluster.installer))]),subject=wanted===void 0?"This repository":`The cluster ${quote(wanted)}`;throw new UsageError(`${subject} uses ${used},\
 not ${installer}. A move to another installer cannot be planned.`)}let faults=db.get(hiddenFiles).size>0?' Some files have faults: "cluster-preflight check" shows them.':"";if(wanted===void 0||all.length===
0)throw new UsageError(`The repository describes no cluster.${faults}`);let meant=suggestion(wanted,all.map(({name})=>shownName(name)));throw new UsageError(`There is no cluster ${quote(wanted)}.${meant||
` Use ${namesOf(all)}.`}${faults}`)}function placesOf({release,kubernetesVersion:version}){return[release?.at??[],version.known&&!version.isDefault?version.at:[]].flat()}function sharersOf(db,cluster){let isOwn=({file,start})=>placesOf(
cluster).some(own=>own.file===file&&own.start===start);return db.get(clusters).filter(other=>other!==cluster&&placesOf(other).some(isOwn)).map(({name})=>quote(shownName(name)))}function limitsOf(db,cluster,{
coverage:{tool,oldest,newest}},{from,stops,pins,errors}){let uncovered=stops.map(({release})=>release).filter(release=>compareMinors(release,oldest)<0||compareMinors(release,newest)>0),sharers=sharersOf(
db,cluster);return[errors>0&&`The cluster has ${count(errors,"error")} today, not repeated here. Run "cluster-preflight check" first.`,sharers.length>0&&`The same pin decides the version of ${listOf(sharers)}\
, which this plan does not cover.`,from.kubernetes===void 0&&"The files do not show which Kubernetes runs today. Check that the first step skips no minor release of it.",pins.some(({of,isLiteral})=>of===
"kubernetes"&&!isLiteral)&&"The Kubernetes version is built from other values, so removed flags and feature gates are not listed.",stops.some(({kubernetes})=>kubernetes===void 0)&&"Where the Kubernete\
s version is unknown, so are the flags and API versions that it removes.",`Our data covers ${tool} ${oldest} to ${newest}.`,uncovered.length>0&&`It does not cover ${listOf([...new Set(uncovered)])}: c\
heck that each exists, and expect edits that are not listed.`,"The plan comes from the files alone. Read the release notes of each step, and check what Helm charts and operators create."].filter(limit=>limit!==
!1)}function numbersOf(text){let version=parseVersion(text);return version?formatVersion(version):""}function patternOf(version){let numbers=numbersOf(version).replaceAll(".","\\.");return new RegExp(String.
raw`(?<![\w.])v?${numbers}(?:[+-][a-z]\d[a-z][.\dr]*\d|[+-][a-z]{3}\dr\d+)?(?!\.?\d)`,"dg")}function pinAt(of,name,version,written){let{span}=traceToFile(written),[start,end]=patternOf(version).exec(textOf(
span))?.indices?.[0]??[];return start===void 0||end===void 0?{of,name,at:span,isLiteral:!1}:{of,name,at:span.file.span(span.start+start,span.start+end),isLiteral:!0}}function plannedVersions(db,cluster){
let{plans=[]}=db.get(clustersWithPlans).find(each=>each.cluster===cluster)??{};return plans.filter(({installer,version})=>installer===cluster.installer&&parseVersion(version.value)).map(({version})=>version)}
function belongsTo(db,cluster,path){return cluster.files.has(path)||db.get(clustersOfFile)(path).includes(cluster)}function belongsToOthers(db,cluster,path){if(cluster.files.has(path))return!1;let homes=db.
get(clustersOfFile)(path);return db.get(clusters).some(({files})=>files.has(path))||homes.length>0&&!homes.includes(cluster)}function mentionsOf(db,cluster,of,version,subject){if(parseVersion(version)?.
patch===void 0)return[];let numbers=numbersOf(version);return filesWithRole(db,"yaml","automation","terraform","template").filter(({path,text})=>text.includes(numbers)&&!reasonToLeave(db,path)).filter(
({path})=>belongsTo(db,cluster,path)&&!belongsToOthers(db,cluster,path)).flatMap(file=>matchesIn(file,patternOf(version))).filter(({at:{file,start}})=>{let{line}=file.position(start);return[nameOf(file.
path),file.lineText(line),file.lineText(Math.max(line-1,1))].some(text=>subject.test(text))}).map(({at})=>({of,name:"",at,isLiteral:!0,isMention:!0}))}function pinsOf(db,cluster,{installer,coverage,kubernetesSuffix}){
let{release,kubernetesVersion:version}=cluster,kubernetes=version.known&&!version.isDefault?version:void 0,subject=new RegExp(`kubernetes|k8s|kube(?:let|adm|ctl|[-_]?version|-api|-proxy|-sched|-contr)${kubernetesSuffix===
void 0?"":`|${installer}`}`,"i"),all=[...release?.at?[pinAt("release",coverage.tool,release.version,release.at)]:[],...kubernetes?[pinAt("kubernetes",shownName(kubernetes.name),kubernetes.value,kubernetes.
at)]:[],...plannedVersions(db,cluster).map(at=>pinAt("kubernetes","the upgrade Plan's version",at.value,at)),...release?mentionsOf(db,cluster,"release",release.version,new RegExp(installer,"i")):[],...kubernetes?
mentionsOf(db,cluster,"kubernetes",kubernetes.value,subject):[]],placeOf=({at})=>`${at.file.path} ${at.start}`;return all.filter((pin,index)=>all.findIndex(other=>placeOf(other)===placeOf(pin))===index)}var REMOVED_API="kubernetes/removed-api";function removedApis(db,cluster,from,to){let edits=db.get(destinedObjects).flatMap(({object,set})=>{let[removal,at]=[removalOf(object),stringAt(object.root,"ap\
iVersion")];if(!removal||!at||compareMinors(removal.until,to)>0||compareMinors(removal.until,from??"")<=0)return[];let{file,start}=traceToFile(at).span;if(belongsToOthers(db,cluster,file.path))return[];
let isApplied=set.isApplied&&belongsTo(db,cluster,file.path),remedy=removal.replacement?`Move it to ${quote(removal.replacement)} before this step; the fields may differ.`:"The kind has no replacement\
: remove the object before this step.";return[{file:file.path,line:file.position(start).line,kind:isApplied?"error":"warning",message:`Kubernetes ${removal.until} no longer serves ${object.kind} in ${quote(
object.apiVersion)}`,help:isApplied?remedy:`${remedy} No file shows that it is applied to this cluster.`,rule:REMOVED_API}]});return[...new Map(edits.map(edit=>[`${edit.file}:${edit.line}`,edit])).values()]}var NEWEST_PATCH=999;function withPatch(version){return minorOf(version)===version?`${version}.${NEWEST_PATCH}`:version}function withOpenPatch(text){return text.replace(new RegExp(String.raw`(?<=\d\.\d+\.)${NEWEST_PATCH}\b`,
"g"),"x")}function textAt(pin,stop,{kubernetesSuffix}){let wanted=parseVersion(withPatch(stop[pin.of]??"unknown"));if(!wanted)return;let old=pin.isLiteral?parseVersion(textOf(pin.at)):void 0,prefix=(pin.
of==="kubernetes"&&(!pin.isMention||isSetting(pin))?stop.kubernetesPrefix:void 0)??old?.prefix??"";if(old&&old.patch===void 0)return prefix+minorOf(formatVersion(wanted));let build=wanted.suffix||(kubernetesSuffix??
""),suffix=old?old.suffix&&old.suffix.charAt(0)+build.slice(1):build;return prefix+formatVersion(wanted)+suffix}function isSetting({at:{file,start}}){return/_version(?:: +|=)["']?$/.test(file.text.slice(
Math.max(start-20,0),start))}function repinned(texts){let literal=[...texts].filter(([{isLiteral}])=>isLiteral);return new Map([...groupBy(literal,([{at}])=>at.file.path)].map(([path,edits])=>[path,edits.
toSorted(([left],[right])=>right.at.start-left.at.start).reduce((text,[{at},next])=>text.slice(0,at.start)+next+text.slice(at.end),edits[0][0].at.file.text)]))}var MOST_MINORS=40;function startOf(db,{name,cluster},upgrader,given){let title=quote(shownName(name));if(isHiddenIn(db,cluster))throw new UsageError(`A file of the cluster ${title} cannot be read. "c\
luster-preflight check" shows the fault.`);let{release,kubernetesVersion}=cluster,kubernetes=kubernetesVersion.known&&numbersOf(kubernetesVersion.value)||void 0,pinned=[kubernetes??"",...plannedVersions(
db,cluster).map(({value})=>value)].sort(compareVersions),isKubernetes=upgrader.kubernetesSuffix!==void 0,version=numbersOf(given??release?.version??(isKubernetes?pinned.at(-1):void 0)??"");if(version===
"")throw new UsageError(`The files do not show which ${upgrader.coverage.tool} release the cluster ${title} runs. Give it with --from VERSION.`);let isStale=given!==void 0&&kubernetesVersion.known&&kubernetesVersion.
isDefault;return{release:version,kubernetes:isKubernetes?version:isStale?void 0:kubernetes}}function isAhead(to,{release},{coverage:{tool}}){let[start,end]=[parseVersion(release),parseVersion(to)];if(!start||
!end||start.major!==end.major||end.minor-start.minor>MOST_MINORS)throw new UsageError(`There is no route from ${tool} ${release} to ${to}. Check the version after --to.`);if(irregularStep(release,to)?.
kind==="down")throw new UsageError(`The cluster runs ${tool} ${release}, so ${to} is a downgrade, which cannot be planned.`);return compareVersions(to,release)>0}var REPORTED_SEPARATELY=[REMOVED_API,"config/unknown-release"];function pinEdit({of,name,at,isLiteral,isMention},old,next,stop){let change=isLiteral?`from ${old??textOf(at)} to ${next}`:`to ${next}`,message=isMention?
`Change the same version here, ${change}`:`Change ${name} ${change}`;return{file:at.file.path,line:at.file.position(at.start).line,kind:isMention?"mention":"pin",message:withOpenPatch((of==="release"&&
!isMention?stop.repin:void 0)??message)}}function findingEdit({file,line,severity,message,help:help9,rule}){return{file,line,kind:severity,message:withOpenPatch(message),...help9&&{help:withOpenPatch(
help9)},rule}}function isCoveredBy(old,finding){return["rule","file","line","column"].every(key=>old[key]===finding[key])&&isAtLeast(old.severity,finding.severity)}function missingPin(pins,{release},upgrader){
return pins.some(({of})=>of==="release"||upgrader.kubernetesSuffix!==void 0)?[]:[{file:null,line:null,kind:"pin",message:`Use ${upgrader.coverage.tool} ${withOpenPatch(withPatch(release))}; we found n\
o line that pins it`}]}var shown=version=>version===void 0?null:withOpenPatch(withPatch(version));async function planUpgrade({root,workspace:given,config,...asked}){let{name:installer,version:to}=parseRelease(
asked.to),stated=asked.from&&parseRelease(`${installer}@${asked.from.replace(`${installer}@`,"")}`).version,workspace=openRevisions({root,workspace:given}).head,db=await analyseHead({workspace,config}),
upgrader=upgraderFor(db,installer),environment=chooseCluster(db,installer,asked.cluster),{cluster}=environment,from=startOf(db,environment,upgrader,stated),stops=isAhead(to,from,upgrader)?upgrader.route(
from,to,cluster):[],pins=pinsOf(db,cluster,upgrader),texts=new Map;async function findingsWith(release){let{findings,failedRules}=await check({workspace:overlayWorkspace(workspace,repinned(texts)),config,
installer:release===void 0?[]:`${installer}@${withPatch(release)}`});if(failedRules)throw new Error(`the rule ${failedRules[0]?.rule??""} failed, so the plan would be incomplete`);return findings.filter(
({file})=>!belongsToOthers(db,cluster,file))}let reported=await findingsWith(stated),errors=reported.filter(({severity})=>severity==="error").length,steps=[],last=from;for(let stop of stops){let pinEdits=pins.
flatMap(pin=>{let[old,next]=[texts.get(pin),textAt(pin,stop,upgrader)];return next===void 0||next===(old??textOf(pin.at))?[]:stop[pin.of]===last[pin.of]&&!(pin.isLiteral&&stop.kubernetesPrefix!==void 0)?
[]:(texts.set(pin,next),pinEdit(pin,old,next,stop))}),fresh=(await findingsWith(stop.release)).filter(finding=>!REPORTED_SEPARATELY.includes(finding.rule)&&!reported.some(old=>isCoveredBy(old,finding)));
reported.push(...fresh),steps.push({version:shown(stop.release)??"",kubernetesVersion:shown(stop.kubernetes),notes:stop.notes??[],edits:[...stop.release===last.release?[]:missingPin(pins,stop,upgrader),
...pinEdits,...stop.kubernetes===void 0?[]:removedApis(db,cluster,last.kubernetes,stop.kubernetes),...fresh.map(findingEdit)]}),last={release:stop.release,kubernetes:stop.kubernetes??last.kubernetes}}
return{cluster:shownName(environment.name),path:cluster.path,installer,from:{version:from.release,kubernetesVersion:from.kubernetes??null},procedure:upgrader.procedure,steps,limits:limitsOf(db,cluster,
upgrader,{from,stops,pins,errors})}}var TEXT={heading:text=>[text],literal:visible,sentence:visible,task:"  - ",bullet:"  "},MARKDOWN={heading:(text,level)=>[`${"#".repeat(level)} ${text}`,""],literal:code,sentence:prose,task:"- [ ] ",bullet:"\
- "};function versionsOf(installer,{version,kubernetesVersion}){return kubernetesVersion===version?`${installer} ${version}`:`${installer} ${version} with ${kubernetesVersion===null?"an unknown Kubern\
etes":`Kubernetes ${kubernetesVersion}`}`}function editLines({file,line,kind,message,help:help9,rule},style){let place=file===null?"":`${style.literal(`${file}:${line??1}`)}: `,source=rule===void 0?"":
` (${kind}, ${style.literal(rule)})`;return[`${style.task}${place}${style.sentence(message)}${source}`,...help9?[`    ${style.sentence(help9)}`]:[]]}function stepLines(installer,step,index,style){return[
"",...style.heading(`Step ${index+1}: ${style.sentence(versionsOf(installer,step))}`,3),...step.notes.map(note=>style.bullet+style.sentence(note)),...step.edits.flatMap(edit=>editLines(edit,style))]}function formatUpgrade(plan,format){
let style=format==="text"?TEXT:MARKDOWN,{cluster,path,installer,from,steps,procedure,limits}=plan,where2=path&&path!==cluster?` (${style.literal(path)})`:"",title=`Cluster ${style.literal(cluster)}${where2}\
 runs ${versionsOf(installer,from)}.`;if(steps.length===0)return inertInLogs(`${title} There is nothing to upgrade.
`);let hasOpenPatch=steps.some(step=>[step.version,step.kubernetesVersion].some(each=>each?.endsWith(".x"))),lines=[...style.heading(`${title} The upgrade takes ${count(steps.length,"step")}.`,2),"At \
each step, make the edits, upgrade, and wait until the cluster is healthy. Back up its datastore first.",style.sentence(procedure),...hasOpenPatch?["In place of x, take the newest patch release."]:[],
...steps.flatMap((step,index)=>stepLines(installer,step,index,style)),"",...style.heading("Limits of this plan",3),...limits.map(limit=>style.bullet+style.sentence(limit))];return inertInLogs(`${lines.
join(`
`)}
`)}var help7=`Lists the releases that an upgrade passes through, and what to edit at each. It changes no file.

Usage:
  cluster-preflight plan-upgrade [CLUSTER] --to INSTALLER@VERSION

CLUSTER is a name from fleet-report, or a path from the root. Leave it out if the installer has only one.

Options:
  --to INSTALLER@VERSION     The release to reach
  --from VERSION             The release that runs today, if the files do not show it
  --format FORMAT            text (default), json or markdown
  --config FILE              Use instead of .cluster-preflight.yml

Examples:
  cluster-preflight plan-upgrade prod --to kubespray@2.31.0
  cluster-preflight plan-upgrade --to k3s@1.35 --format markdown

Exit codes: 0 printed, 2 no plan could be made.`;async function run7(args){let{values,positionals}=parseArgs7({args,allowPositionals:!0,options:{to:{type:"string"},from:{type:"string"},format:{type:"s\
tring",default:"text"},config:{type:"string"}}}),format=oneOf("format",values.format,["text","json","markdown"]),{to,from}=values;if(to===void 0)throw new UsageError("plan-upgrade needs --to INSTALLER\
@VERSION. See --help.");if(positionals.length>1)throw new UsageError("plan-upgrade takes one cluster at a time.");let root=findRoot([]),config=values.config===void 0?void 0:fromRoot(root,values.config),
plan=await planUpgrade({root,config,cluster:positionals[0],to,from});return process.stdout.write(format==="json"?printJson({version:1,...plan}):formatUpgrade(plan,format)),0}var rules_exports={};__export(rules_exports,{help:()=>help8,run:()=>run8});import{parseArgs as parseArgs8}from"node:util";function sharedLines(versions){let[first=[]]=versions,differing=first.findIndex((line,index)=>versions.some(lines=>lines[index]!==line));return differing<0?first.length:differing}function shownExample({
before={},wrong,right}){let sides=[["Before",before],["Wrong",wrong],["Right",right]],linesOf2=text=>text.trimEnd().split(`
`);return sides.flatMap(([label,files])=>Object.entries(files).flatMap(([path,text])=>{let versions=sides.flatMap(([,side])=>side[path]??[]).map(linesOf2),lines=linesOf2(text);if(versions.every(version=>version.
join()===lines.join()))return label==="Right"&&path in wrong?[]:[{label,path,text:lines.join(`
`)}];let head=sharedLines(versions),tail=sharedLines(versions.map(version=>version.slice(head).reverse())),[from,cut]=[head,tail].map(shared=>shared-3>=4?shared-3:0),kept=[...from?["# ..."]:[],...lines.
slice(from,lines.length-(cut??0)),...cut?["# ..."]:[]];return[{label,path,text:kept.join(`
`)}]}))}var help8=`Lists the rules, or describes one with a wrong and a right example.

Usage:
  cluster-preflight rules [ID | AREA]

Examples:
  cluster-preflight rules kubespray
  cluster-preflight rules cluster/etcd-quorum`;function levelOf({optIn,severity}){return optIn?"off":severity}function table2(rules){let width=Math.max(...rules.map(({id})=>id.length));return rules.map(
rule=>`${rule.id.padEnd(width)}  ${levelOf(rule).padEnd(7)}  ${rule.summary}`).join(`
`)}function describe(rule){let examples=(rule.example?shownExample(rule.example):[]).map(({label,path,text})=>`${label}, ${path}:
${text.replace(/^/gm,"    ")}`);return[`${rule.id} (${levelOf(rule)})
${rule.summary}`,...examples,manualEntryOf(rule)].join(`

`)}function run8(args){let[wanted,extra]=parseArgs8({args,allowPositionals:!0}).positionals;if(extra!==void 0)throw new UsageError("rules takes one id at most. See --help.");let rule=builtInRules.find(
({id})=>id===wanted),listed=builtInRules.filter(({id})=>wanted===void 0||id.startsWith(`${wanted.replace(/\/\*?$/,"")}/`));if(!rule&&listed.length===0){let meant=meantPattern(wanted??"",builtInRules.map(
({id})=>id));throw new UsageError(`There is no rule "${wanted??""}".${meant?` Did you mean "${meant}"?`:""}`)}return process.stdout.write(`${rule?describe(rule):table2(listed.sort((left,right)=>compareText(
left.id,right.id)))}
`),0}var COMMANDS={check:check_exports,explain:explain_exports,"fleet-report":fleet_report_exports,init:init_exports,inventory:inventory_exports,"language-server":language_server_exports,"plan-upgrade":plan_upgrade_exports,
rules:rules_exports};async function run9(args){let[first="",...rest]=args,named2=Object.hasOwn(COMMANDS,first)?COMMANDS[first]:void 0,command=named2??check_exports;if(args.includes("--help")||args.includes(
"-h"))return print(command.help);if(args.includes("--version"))return print(VERSION);try{return await command.run(named2?rest:args)}catch(error){return process.stderr.write(`cluster-preflight: ${describe2(
error)}
`),2}}function print(text){return process.stdout.write(`${text.trimEnd()}
`),0}function describe2(error){return error instanceof UsageError?error.message:error instanceof Error?"code"in error&&String(error.code).startsWith("ERR_PARSE_ARGS")?`${error.message.split(/\.(?:\s|$)/)[0]??
""}. See --help.`:`internal error: ${(process.env.CLUSTER_PREFLIGHT_DEBUG?error.stack:error.message)??""}
This is a bug in cluster-preflight. CLUSTER_PREFLIGHT_DEBUG=1 shows where.`:String(error)}process.stdout.on("error",error=>{error.code!=="EPIPE"&&(process.stderr.write(`cluster-preflight: the output cannot be written: ${error.message}
`),process.exit(2))});process.exitCode=await run9(process.argv.slice(2));
