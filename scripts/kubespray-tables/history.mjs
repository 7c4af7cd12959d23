const FIRST_MINOR = 20;
/** Submodule pins older than this release are too rare to list commit by commit. */
const OLDEST_LISTED_MINOR = 13;

function tagsOf(clone) {
  return clone
    .lines('tag', '--sort=version:refname', '--format=%(refname:short) %(*objectname) %(objectname)')
    .map((line) => /^v(?<version>\d+\.(?<minor>\d+)\.\d+) +(?<commit>\w+)/.exec(line)?.groups)
    .filter(Boolean);
}

function branchHead(clone, name) {
  return clone
    .lines('for-each-ref', '--format=%(objectname)', `refs/remotes/origin/${name}`, `refs/heads/${name}`)
    .at(-1);
}

/** The Kubespray commit in the spray-job image of each tag. Early tags name none. */
function sprayJobCommits(kubean) {
  return tagsOf(kubean).flatMap(({ version, commit }) => {
    const [file] = kubean.tree(commit, /^version\.yml$/);
    const pinned = /^kubespray_version: *"?([\da-f]{40})/m.exec(file?.text ?? '')?.[1];
    return pinned ? [[version, pinned]] : [];
  });
}

const abbreviated = (commits) => commits.map((commit) => commit.slice(0, 8)).join('');

/**
 * The builds to describe: every tag, the head of every branch, and the commits that kubean ships. Each minor release is
 * followed by its own branch and then by master up to the next. `between` files all other commits under their two neighbours.
 */
export function readHistory(kubespray, kubean) {
  const tags = tagsOf(kubespray).filter(({ version }) => version.startsWith('2.'));
  const firsts = tags.filter(({ version }) => version.endsWith('.0'));
  const shipped = sprayJobCommits(kubean);
  const range = (from, to) => kubespray.lines('rev-list', '--reverse', '--topo-order', `${from}..${to}`);
  const builds = [];
  const gaps = [];
  const older = {};

  function follow(start, end, kind) {
    let [previous, passed] = [start, []];
    for (const commit of range(start.commit, end)) {
      const tag = tags.find((candidate) => candidate.commit === commit);
      if (!tag && commit !== end && !shipped.some(([, pinned]) => pinned === commit)) {
        passed.push(commit);
        continue;
      }
      const build = { commit, kind: tag ? 'tag' : kind, follows: tag?.version ?? previous.follows };
      builds.push(build);
      if (passed.length > 0) gaps.push([previous, build, passed]);
      [previous, passed] = [build, []];
    }
  }

  for (const [index, first] of firsts.entries()) {
    const patches = tags.filter(({ minor }) => minor === first.minor);
    const branch = branchHead(kubespray, `release-2.${first.minor}`) ?? patches.at(-1).commit;
    const next = firsts[index + 1]?.commit ?? branchHead(kubespray, 'master');
    if (first.minor < FIRST_MINOR) {
      const others = first.minor < OLDEST_LISTED_MINOR ? [] : [branch, next].flatMap((end) => range(first.commit, end));
      const commits = new Set([...patches.map(({ commit }) => commit), ...others]);
      commits.delete(next);
      older[`2.${first.minor}`] = abbreviated([...commits]);
      continue;
    }
    if (builds.length === 0) builds.push({ commit: first.commit, kind: 'tag', follows: first.version });
    const start = builds.findLast(({ commit }) => commit === first.commit);
    follow(start, branch, 'branch');
    follow(start, next, 'master');
  }

  // A release branch may start a few commits after its tag, which master then has too.
  const distinct = builds.filter((build) => build === builds.findLast(({ commit }) => commit === build.commit));
  const indexOf = (commit) => distinct.findIndex((build) => build.commit === commit);
  const lost = [
    ...tags.filter(({ minor }) => minor >= FIRST_MINOR).map(({ version, commit }) => [version, commit]),
    ...shipped,
  ];
  for (const [version, commit] of lost)
    if (indexOf(commit) < 0) throw new Error(`${commit} (v${version}) is on no branch`);
  return {
    builds: distinct,
    sprayJobs: Object.fromEntries(shipped.map(([version, commit]) => [version, indexOf(commit)])),
    between: Object.fromEntries(
      gaps.map(([from, to, commits]) => [`${indexOf(from.commit)},${indexOf(to.commit)}`, abbreviated(commits)]),
    ),
    older,
  };
}
