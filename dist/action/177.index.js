export const id = 177;
export const ids = [177];
export const modules = {

/***/ 2177:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   compileSchema: () => (/* binding */ compileSchema),
/* harmony export */   withinTimeLimit: () => (/* binding */ withinTimeLimit)
/* harmony export */ });
/* harmony import */ var node_vm__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(714);
/* harmony import */ var ajv__WEBPACK_IMPORTED_MODULE_7__ = __webpack_require__(2463);
/* harmony import */ var ajv_formats__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(2815);
/* harmony import */ var re2js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(2856);
/* harmony import */ var _finding_wording_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(4604);
/* harmony import */ var _source_limits_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(3712);
/* harmony import */ var _source_value_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(9147);
/* harmony import */ var _config_mistake_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(3748);









// In a pull request a policy's schema is anyone's text.
/** RE2 matches in linear time. What it lacks, such as lookahead, is left to the native engine and the time limit. */
function safePattern(pattern, flags) {
    const native = new RegExp(pattern, flags);
    try {
        const linear = re2js__WEBPACK_IMPORTED_MODULE_5__/* .RE2JS */ .L3.compile(re2js__WEBPACK_IMPORTED_MODULE_5__/* .RE2JS */ .L3.translateRegExp(pattern));
        // Ajv tells patterns apart by their text.
        return { test: (text) => linear.matcher(text).find(), toString: () => native.toString() };
    }
    catch {
        return native;
    }
}
const CALL = new node_vm__WEBPACK_IMPORTED_MODULE_0__.Script('work()');
/** Runs `work`, and stops it wherever it is once it has taken too long. */
function withinTimeLimit(policy, work) {
    try {
        CALL.runInNewContext({ work }, { timeout: _source_limits_js__WEBPACK_IMPORTED_MODULE_3__/* .LIMITS */ .b.policySeconds * 1000 });
    }
    catch (error) {
        const { code, name } = error;
        if (name === 'RangeError')
            throw (0,_config_mistake_js__WEBPACK_IMPORTED_MODULE_4__/* .mistake */ .RT)(policy, 'The schema of this policy refers to itself without end.');
        if (code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT')
            throw error;
        throw (0,_config_mistake_js__WEBPACK_IMPORTED_MODULE_4__/* .mistake */ .RT)(policy, `This policy passed the limit of ${_source_limits_js__WEBPACK_IMPORTED_MODULE_3__/* .LIMITS */ .b.policySeconds} seconds. Simplify its patterns and references.`);
    }
}
function stepsOf(pointer) {
    return pointer
        .split('/')
        .slice(1)
        .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
}
function referencesIn(schema) {
    const references = [];
    (0,_source_value_js__WEBPACK_IMPORTED_MODULE_6__/* .walk */ .GG)(schema, (value, entry) => {
        if (entry?.key.value === '$ref' && value.kind === 'string')
            references.push({ at: value, target: value.value });
    });
    return references;
}
/** A few definitions that each use the next twice stand for a schema too large for memory. */
function checkReferences(schema) {
    const sizes = new Map();
    function expandedSize(part) {
        const known = sizes.get(part);
        if (known !== undefined)
            return known;
        sizes.set(part, 1);
        const size = referencesIn(part).reduce((sum, { at, target }) => {
            if (!target.startsWith('#'))
                throw (0,_config_mistake_js__WEBPACK_IMPORTED_MODULE_4__/* .mistake */ .RT)(at, `A policy may refer only to parts of its own schema, not to ${(0,_finding_wording_js__WEBPACK_IMPORTED_MODULE_2__/* .quote */ .hD)(target)}.`);
            const referred = (0,_source_value_js__WEBPACK_IMPORTED_MODULE_6__/* .valueAt */ .fK)(schema, ...stepsOf(target));
            return sum + (referred ? expandedSize(referred) : 1);
        }, 1);
        sizes.set(part, size);
        return size;
    }
    if (expandedSize(schema) > _source_limits_js__WEBPACK_IMPORTED_MODULE_3__/* .LIMITS */ .b.policyReferences)
        throw (0,_config_mistake_js__WEBPACK_IMPORTED_MODULE_4__/* .mistake */ .RT)(schema, `This schema passes the limit of ${_source_limits_js__WEBPACK_IMPORTED_MODULE_3__/* .LIMITS */ .b.policyReferences} expanded references.`);
}
function explain(error, schema, keywords) {
    const text = error instanceof Error ? error.message : String(error);
    const keyword = /unknown keyword: "(.*)"/.exec(text)?.[1];
    if (keyword === undefined) {
        // The first of Ajv's complaints is the most specific.
        const [, pointer = '', fault = text] = /^schema is invalid: data(\S*) (.*?)(?:, data\b|$)/.exec(text) ?? [];
        const path = stepsOf(pointer);
        const complaint = `${path.length > 0 ? `${(0,_finding_wording_js__WEBPACK_IMPORTED_MODULE_2__/* .quote */ .hD)(path.at(-1) ?? '')} ` : ''}${fault.slice(0, 300)}`;
        return (0,_config_mistake_js__WEBPACK_IMPORTED_MODULE_4__/* .mistake */ .RT)((0,_source_value_js__WEBPACK_IMPORTED_MODULE_6__/* .valueAt */ .fK)(schema, ...path) ?? schema, `This is not a valid draft-07 schema: ${complaint}.`);
    }
    const places = [];
    (0,_source_value_js__WEBPACK_IMPORTED_MODULE_6__/* .walk */ .GG)(schema, (_, entry) => {
        if (entry?.key.value === keyword)
            places.push(entry.key);
    });
    return (0,_config_mistake_js__WEBPACK_IMPORTED_MODULE_4__/* .mistake */ .RT)(places[0] ?? schema, `${(0,_finding_wording_js__WEBPACK_IMPORTED_MODULE_2__/* .quote */ .hD)(keyword)} is no keyword of JSON Schema draft-07.${(0,_config_mistake_js__WEBPACK_IMPORTED_MODULE_4__/* .suggestion */ .h)(keyword, keywords)}`);
}
function compileSchema(schema) {
    const plain = (0,_source_value_js__WEBPACK_IMPORTED_MODULE_6__/* .toPlain */ .Ul)(schema);
    if (typeof plain !== 'object' || plain === null || Array.isArray(plain))
        throw (0,_config_mistake_js__WEBPACK_IMPORTED_MODULE_4__/* .mistake */ .RT)(schema, 'A schema is a mapping.');
    const ajv = new ajv__WEBPACK_IMPORTED_MODULE_7__.Ajv({
        allErrors: true,
        verbose: true,
        messages: true,
        inlineRefs: false,
        ownProperties: true,
        logger: false,
        // A misspelt keyword would make a policy that can never fail.
        strict: false,
        strictSchema: true,
        allowMatchingProperties: true,
        code: { regExp: Object.assign(safePattern, { code: 'safePattern' }) },
    });
    ajv_formats__WEBPACK_IMPORTED_MODULE_1__["default"](ajv);
    const compiled = [];
    withinTimeLimit(schema, () => {
        checkReferences(schema);
        try {
            // An asynchronous validator answers with a promise, which would always pass.
            compiled.push(ajv.compile({ ...plain, $async: false }));
        }
        catch (error) {
            throw explain(error, schema, Object.keys(ajv.RULES.keywords));
        }
    });
    return compiled[0];
}


/***/ })

};
