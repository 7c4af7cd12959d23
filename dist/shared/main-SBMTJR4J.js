import{createRequire as __require_from}from'node:module';const require=__require_from(import.meta.url);
import{applyFixes}from"./chunk-I24E6XTA.js";import{ACTION,CONFIG_FILES,Database,FORMATS,MANUAL,RuleFailures,SCHEMAS,SEVERITIES,VERSION,analyseHead,ancestorsOf,builtInRules,check,detailsOf,diskWorkspace,
effectiveInventories,exitCodeOf,flagBefore,formatFindings,formatHost,formatList,formatReport,graphLines,inertInLogs,inventoryFor,isFolderOnDisk,isTemplated,isWithin,manualEntryOf,meantPattern,memoryWorkspace,
nameOfEntry,printJson,problems,refusals,rejectedInventories,resolveVariable,ruleFailures,runRules,traceToFile,valueText,visible,workTreeOf}from"./chunk-ISGXRGEP.js";import{MASK,UsageError,__export,
compareText,count,didYouMean,groupBy,isScalar,isSecretName,lineHoldsSecret,listOf,quote,suggestion,textHoldsSecret}from"./chunk-7LXHFQVR.js";var check_exports={};__export(check_exports,{help:()=>help,run:()=>run});import{parseArgs}from"node:util";function oneOf(flag,given,allowed){let choice=allowed.find(candidate=>candidate===given);if(!choice)throw new UsageError(`--${flag} takes ${listOf(allowed,"or")}, not "${given}".`);return choice}import{existsSync,realpathSync}from"node:fs";import{basename,dirname,isAbsolute,join,relative,resolve,sep}from"node:path";function absolute(path){let full=resolve(path);if(!existsSync(dirname(full)))throw new UsageError(`There is no file or folder "${path}".`);return join(realpathSync(dirname(full)),basename(full))}function holds(folder,path){
let way=relative(folder,path);return way!==".."&&!way.startsWith(`..${sep}`)&&!isAbsolute(way)}function findRoot(paths){let all=(paths.length>0?paths:["."]).map(absolute),[first=""]=all,folder=isFolderOnDisk(
first)?first:dirname(first),workTree=workTreeOf(folder);if(workTree!==void 0)return realpathSync(workTree);if(all.length===1&&folder===first)return realpathSync(folder);let here=realpathSync(".");if(all.
every(path=>holds(here,path)))return here;for(;!all.every(path=>holds(folder,path))&&folder!==dirname(folder);)folder=dirname(folder);return folder}function fromRoot(root,path){let full=absolute(path);
if(existsSync(full)&&realpathSync(full)===root)return"";if(!holds(root,full))throw new UsageError(`"${path}" is outside the repository ${root}.`);return relative(root,full).split(sep).join("/")}var CLEAR_LINE="\r\x1B[K";function wantsColour(stream){let{NO_COLOR,FORCE_COLOR,TERM}=process.env;return NO_COLOR?!1:FORCE_COLOR?FORCE_COLOR!=="0":stream.isTTY&&TERM!=="dumb"}async function withProgress(work){
let{stderr}=process,isLate=()=>stderr.isTTY&&performance.now()>1e3;try{return await work(stage=>{isLate()&&stderr.write(`${CLEAR_LINE}${stage}\u2026`)})}finally{isLate()&&stderr.write(CLEAR_LINE)}}var help=`Checks Ansible inventories and Kubernetes installer configs before the installer does.

Usage:
  cluster-preflight [check] [PATH...]      Check the repository, and report on PATH
  cluster-preflight inventory SOURCE...    Print an inventory as ansible-inventory does
  cluster-preflight explain HOST [VAR]     Show where a host's or a group's value comes from
  cluster-preflight rules [ID]             List the rules, or describe one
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
base,installer:values.installer},unsafe=values["fix-unsafe"],{report,fixed}=await withProgress(async onProgress=>values.fix||unsafe?applyFixes({...options,unsafe,onProgress}):{report:await check({...options,
onProgress}),fixed:void 0});for(let[name,given]of values.installer?.map(each=>each.split(/@v?/))??[]){let usesIt=({installer,version,evidence})=>installer===name||version===given&&evidence?.file===void 0;
report.clusters.some(usesIt)||process.stderr.write(`No cluster that could be read uses ${name??""}, so --installer changed nothing.
`)}if(fixed&&process.stderr.write(`Fixed ${count(fixed.length,"finding")}.
`),process.stdout.write(formatReport(report,format,{colour:wantsColour(process.stdout)})),format!=="text")for(let failure of ruleFailures(report))process.stderr.write(`${failure}
`);return exitCodeOf(report,failOn)}var explain_exports={};__export(explain_exports,{help:()=>help3,run:()=>run3});import{existsSync as existsSync3}from"node:fs";import{parseArgs as parseArgs3}from"node:util";function where({file,line,place}){return file===void 0?`by ${place}`:`at ${file}:${line??1} (${place})`}function outcomeLines({name,set,evaluated,overrides,hosts,meant},about){let inGroup=hosts.length===
about.hosts.length?`${set?"every":"any"} host`:listOf(hosts),who=about.kind==="host"?"this host":inGroup;return set?[`${name} = ${set.value}`,...about.kind==="group"?[`  on ${who}`]:[],...evaluated===
void 0?[]:[`  evaluates to ${evaluated}`],`  set ${where(set)}`,...overrides.flatMap(beaten=>[`  ${beaten.merged?"merged over":"beats"} ${beaten.value}, set ${where(beaten)}`,`    because ${beaten.because}`])]:
[`${name} is not set for ${who}.${meant===void 0?"":` Did you mean ${quote(meant)}?`}`]}function linesOf(explanation){let{kind,name,inventory,file,line,groups,hosts,hostsKnown,unreadable,variables}=explanation,
members=`${count(hosts.length,"host")}${hosts.length>0?`: ${listOf(hosts)}`:""}`;return[`${kind==="group"?"group ":""}${name} in ${inventory} (${file}:${line})`,groups?`groups, weakest first: ${groups.
join(", ")}`:`${members}${hostsKnown?"":"; the run may add more"}`,...unreadable.map(path=>`${path} cannot be read, and may set or override any of this`),...variables.flatMap(outcome=>["",...outcomeLines(
outcome,explanation)])]}function explanationText(explanations){return inertInLogs(explanations.map(each=>`${linesOf(each).map(visible).join(`
`)}
`).join(`
`))}var PLACES={default:()=>"the installer's default","inline-group":owner=>`group ${owner}, in the inventory`,"group-vars":owner=>`group ${owner}, in group_vars`,"inline-host":()=>"the host, in the inven\
tory","host-vars":()=>"the host, in host_vars","extra-vars":()=>"extra variables"},LAYER_NAMES={default:"a default","inline-group":"a group variable in the inventory","group-vars":"group_vars","inline\
-host":"a host variable in the inventory","host-vars":"host_vars","extra-vars":"an extra variable"};function placeOf({layer,owner=""}){return PLACES[layer](owner)}function whyBeaten(inventory,host,stronger,weaker){
if(stronger.layer!==weaker.layer)return`${LAYER_NAMES[stronger.layer]} beats ${LAYER_NAMES[weaker.layer]}`;let details=detailsOf(inventory),[winner,loser]=[stronger,weaker].map(({owner="",layer})=>layer.
includes("group")?details.groups.get(owner):void 0);if(loser?.name==="all"&&winner!==loser)return"every other group beats all";let[winningFolder,losingFolder]=[stronger,weaker].map(definition=>details.
entriesOf(host).findLast(({scope})=>scope.get(definition.name)?.includes(definition))?.folder);if(winningFolder!==losingFolder){let{groupFolders,hostFolders}=details.ingredients;return[...groupFolders.
besidePlaybooks,...hostFolders.besidePlaybooks].some(({path})=>path===winningFolder)?"variables beside the playbook beat those beside the inventory":"variables beside a later source win"}return!winner||
!loser||winner===loser?stronger.at.file===weaker.at.file?"the later line wins":"the file that is read later wins":winner.depth!==loser.depth?`${winner.name} is nested deeper than ${loser.name}`:winner.
priority!==loser.priority?`${winner.name} has a higher ansible_group_priority than ${loser.name}`:`${winner.name} and ${loser.name} have the same depth and priority, so the last by name wins`}function lineOf(at){let{file,start}=traceToFile(at).span;return{file:file.path,line:file.position(start).line}}function masked(value,isSecret){let replaced=text=>({...value,kind:"string",value:text,style:"\
plain"});if(value.kind==="unknown")return replaced(value.reason==="vault"||value.reason==="encrypted"?"(encrypted)":"(known only at run time)");let under=name=>isSecret===void 0?void 0:isSecret||isSecretName(
name);if(value.kind==="list")return{...value,items:value.items.map((item,index)=>masked(item,under(flagBefore(value,index))))};if(value.kind==="map"){let entries=[...value.entries].map(([name,entry])=>[
name,{...entry,value:masked(entry.value,under(nameOfEntry(value,name)))}]);return{...value,entries:new Map(entries)}}return isSecret!==void 0&&value.kind!=="boolean"&&value.kind!=="null"&&(isSecret||looksSecret(
value))?replaced(MASK):value}function looksSecret(value){let{line}=value.file.position(value.start);return isScalar(value)&&textHoldsSecret(String(value.value))?!0:lineHoldsSecret(value.file,line)&&!/\s\w+=/.
test(value.file.lineText(line))}var Explainer=class{inventory;host;showSecrets;constructor(inventory,host,showSecrets){this.inventory=inventory,this.host=host,this.showSecrets=showSecrets}variable(name){
let{inventory,host}=this,winner=inventory.variable(host,name);if(!winner)return{name,set:null,overrides:[]};let resolved=isTemplated(winner.value)?resolveVariable(inventory,host,name):void 0,merges=detailsOf(
inventory).ingredients.settings.mergesMappings&&winner.value.kind==="map";return{name,set:this.origin(winner),...resolved&&{evaluated:this.text(name,resolved,this.readsSecret(winner.value))},overrides:inventory.
definitions(host,name).slice(1).map(beaten=>({...this.origin(beaten),merged:merges&&beaten.value.kind==="map",because:whyBeaten(inventory,host,winner,beaten)}))}}readsSecret(value){let names=new Set(valueText(
value).match(/\w+/g));for(let name of names){let other=this.inventory.variable(this.host,name)?.value;if(other&&(isSecretName(name)||valueText(masked(other,!1)).includes(MASK)))return!0;if(other&&isTemplated(
other))for(let word of valueText(other).match(/\w+/g)??[])names.add(word)}return!1}origin(definition){let{name,value,layer,at}=definition;return{value:this.text(name,value),layer,place:placeOf(definition),
...layer!=="default"&&lineOf(at)}}text(name,value,isSecret=!1){return valueText(masked(value,this.showSecrets?void 0:isSecret||isSecretName(name)))}};function explain(inventory,name,variable,showSecrets){let host=inventory.hosts.get(name),subject=host??inventory.groups.get(name);if(!subject)return;let hosts=host?[host]:inventory.hostsOf(name),known=new Set(
hosts.flatMap(each=>[...inventory.variables(each).keys()])),unreadable=hosts.flatMap(each=>detailsOf(inventory).entriesOf(each)).flatMap(({notes})=>[...notes.unseen.keys()]);function outcomesOf(wanted){
let all=hosts.map(each=>({each,result:new Explainer(inventory,each,showSecrets).variable(wanted)})),meant=all.some(({result})=>result.set)?void 0:didYouMean(wanted,known);return[...groupBy(all,({result})=>JSON.
stringify(result)).values()].sort((left,right)=>right.length-left.length).map(same=>({...same[0].result,hosts:same.map(({each})=>each.name),meant}))}return{inventory:inventory.name,kind:host?"host":"g\
roup",name,...lineOf(subject.at),hosts:hosts.map(each=>each.name),hostsKnown:inventory.hostsKnown,groups:host&&inventory.groupsOf(host).map(group=>group.name),unreadable:[...new Set(unreadable)],variables:(variable===
void 0?[...known].sort(compareText):[variable]).flatMap(outcomesOf)}}var inventory_exports={};__export(inventory_exports,{formatRejection:()=>formatRejection,help:()=>help2,run:()=>run2});import{existsSync as existsSync2}from"node:fs";import{parseArgs as parseArgs2}from"node:util";var help2=`Prints an inventory as ansible-inventory does, without Ansible. Values are shown as they are, secrets included.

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
printLines([formatHost(inventory,hostOf(inventory,values.host),exported)]),0}var help3=`Shows a host's effective value, where it is set, and each definition that it overrides.
For a group, it shows each value that its hosts have, and which hosts have it.

Usage:
  cluster-preflight explain HOST [VARIABLE]
  cluster-preflight explain GROUP [VARIABLE]

It looks in every inventory of the repository, and includes what a known installer adds: its groups and defaults.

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
get(rejectedInventories)].filter(isWanted),accepted=views.filter(({rejected})=>!rejected),found=accepted.flatMap(inventory=>explain(inventory,subject,variable,values["show-secrets"])??[]),broken=views.
filter(({rejected,hosts,groups})=>rejected&&(hosts.has(subject)||groups.has(subject)||found.length===0));for(let inventory of broken)process.stderr.write(formatRejection(inventory));if(found.length+broken.
length===0){let meant=suggestion(subject,accepted.flatMap(({hosts,groups})=>[...hosts.keys(),...groups.keys()]));throw new UsageError(views.length===0?"No inventory was found.":`No inventory has the h\
ost or group ${quote(subject)}.${meant}`)}return process.stdout.write(format==="json"?printJson({version:1,explanations:found}):explanationText(found)),found.some(({variables})=>variable===void 0||variables.
some(({set})=>set))&&broken.length===0?0:1}var init_exports={};__export(init_exports,{help:()=>help4,run:()=>run4});import{lstatSync,mkdirSync,writeFileSync}from"node:fs";import{dirname as dirname2,join as join2}from"node:path";import{parseArgs as parseArgs4}from"node:util";var help4=`Writes a GitHub workflow and a starter configuration. It overwrites nothing.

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
`,FILES=[{names:[".github/workflows/cluster-preflight.yml",".github/workflows/cluster-preflight.yaml"],text:WORKFLOW},{names:CONFIG_FILES,text:CONFIGURATION}];function run4(args){let[folder=".",another]=parseArgs4(
{args,allowPositionals:!0}).positionals;if(another!==void 0||!isFolderOnDisk(folder))throw new UsageError("init takes at most one folder, which must exist.");let root=findRoot([folder]),entryAt=path=>lstatSync(
join2(root,path),{throwIfNoEntry:!1});for(let{names,text}of FILES){let[path]=names,obstacle=ancestorsOf(path).findLast(folder2=>entryAt(folder2)?.isDirectory()===!1);if(obstacle!==void 0)throw new UsageError(
`${path} cannot be written: ${obstacle} is not a folder.`);let existing=names.find(name=>entryAt(name));existing===void 0&&(mkdirSync(dirname2(join2(root,path)),{recursive:!0}),writeFileSync(join2(root,
path),text,{flag:"wx"})),process.stderr.write(existing===void 0?`Wrote ${path}
`:`Kept ${existing}, which exists
`)}return 0}var rules_exports={};__export(rules_exports,{help:()=>help5,run:()=>run5});import{parseArgs as parseArgs5}from"node:util";function sharedLines(versions){let[first=[]]=versions,differing=first.findIndex((line,index)=>versions.some(lines=>lines[index]!==line));return differing<0?first.length:differing}function shownExample({
before={},wrong,right}){let sides=[["Before",before],["Wrong",wrong],["Right",right]],linesOf2=text=>text.trimEnd().split(`
`);return sides.flatMap(([label,files])=>Object.entries(files).flatMap(([path,text])=>{let versions=sides.flatMap(([,side])=>side[path]??[]).map(linesOf2),lines=linesOf2(text);if(versions.every(version=>version.
join()===lines.join()))return label==="Right"&&path in wrong?[]:[{label,path,text:lines.join(`
`)}];let head=sharedLines(versions),tail=sharedLines(versions.map(version=>version.slice(head).reverse())),[from,cut]=[head,tail].map(shared=>shared-3>=4?shared-3:0),kept=[...from?["# ..."]:[],...lines.
slice(from,lines.length-(cut??0)),...cut?["# ..."]:[]];return[{label,path,text:kept.join(`
`)}]}))}var help5=`Lists the rules, or describes one with a wrong and a right example.

Usage:
  cluster-preflight rules [ID | AREA]

Examples:
  cluster-preflight rules kubespray
  cluster-preflight rules cluster/etcd-quorum`;function levelOf({optIn,severity}){return optIn?"off":severity}function table(rules){let width=Math.max(...rules.map(({id})=>id.length));return rules.map(
rule=>`${rule.id.padEnd(width)}  ${levelOf(rule).padEnd(7)}  ${rule.summary}`).join(`
`)}function describe(rule){let examples=(rule.example?shownExample(rule.example):[]).map(({label,path,text})=>`${label}, ${path}:
${text.replace(/^/gm,"    ")}`);return[`${rule.id} (${levelOf(rule)})
${rule.summary}`,...examples,manualEntryOf(rule)].join(`

`)}function run5(args){let[wanted,extra]=parseArgs5({args,allowPositionals:!0}).positionals;if(extra!==void 0)throw new UsageError("rules takes one id at most. See --help.");let rule=builtInRules.find(
({id})=>id===wanted),listed=builtInRules.filter(({id})=>wanted===void 0||id.startsWith(`${wanted.replace(/\/\*?$/,"")}/`));if(!rule&&listed.length===0){let meant=meantPattern(wanted??"",builtInRules.map(
({id})=>id));throw new UsageError(`There is no rule "${wanted??""}".${meant?` Did you mean "${meant}"?`:""}`)}return process.stdout.write(`${rule?describe(rule):table(listed.sort((left,right)=>compareText(
left.id,right.id)))}
`),0}var COMMANDS={check:check_exports,explain:explain_exports,init:init_exports,inventory:inventory_exports,rules:rules_exports};async function run6(args){let[first="",...rest]=args,named=Object.hasOwn(COMMANDS,
first)?COMMANDS[first]:void 0,command=named??check_exports;if(args.includes("--help")||args.includes("-h"))return print(command.help);if(args.includes("--version"))return print(VERSION);try{return await command.
run(named?rest:args)}catch(error){return process.stderr.write(`cluster-preflight: ${describe2(error)}
`),2}}function print(text){return process.stdout.write(`${text.trimEnd()}
`),0}function describe2(error){return error instanceof UsageError?error.message:error instanceof Error?"code"in error&&String(error.code).startsWith("ERR_PARSE_ARGS")?`${error.message.split(/\.(?:\s|$)/)[0]??
""}. See --help.`:`internal error: ${(process.env.CLUSTER_PREFLIGHT_DEBUG?error.stack:error.message)??""}
This is a bug in cluster-preflight. CLUSTER_PREFLIGHT_DEBUG=1 shows where.`:String(error)}process.stdout.on("error",error=>{error.code!=="EPIPE"&&(process.stderr.write(`cluster-preflight: the output cannot be written: ${error.message}
`),process.exit(2))});process.exitCode=await run6(process.argv.slice(2));
