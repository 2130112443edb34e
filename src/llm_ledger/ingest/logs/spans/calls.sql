with recursive

numbered as (
    select
        *,
        hash(trace_id, span_id) as node,
        input_tokens is not null or output_tokens is not null as has_usage
    from logged_spans
),

repeated as (
    select node from numbered where span_id is not null group by node having count(*) > 1
),

-- Exports overlap, and a span that was still open in one is finished in the next.
copies as (
    select *, row_number() over (
        partition by node
        order by updated_at desc nulls last, output_tokens desc nulls last,
            input_tokens desc nulls last, source_file, source_row
    ) as version
    from numbered semi join repeated using (node)
),

spans as not materialized (
    select * from numbered anti join repeated using (node) where span_id is not null
    union all by name
    select * exclude (version) from copies where version = 1
),

links as materialized (
    select node, hash(trace_id, parent_id) as parent, role, has_usage
    from spans
    where parent_id is distinct from span_id
),

-- `is_nearest`: no span with usage lies between the two. The depth ends a loop of parents.
ancestry (node, ancestor, depth, is_nearest) as (
    select node, parent, 1, true from links where role is not null
    union all
    select ancestry.node, links.parent, depth + 1, is_nearest and not links.has_usage
    from ancestry join links on ancestry.ancestor = links.node
    where depth < 200
),

counted_above as (
    select steps.node
    from links as steps join links as requests on steps.parent = requests.node
    where steps.role = 'step' and requests.role = 'model' and requests.has_usage
),

-- An extra call that a span states is known better from the spans below it, if they have any.
extras_below as (
    select extras.node
    from spans as extras
    join ancestry on hash(extras.trace_id, extras.parent_id) = ancestry.ancestor
    join spans as lower on ancestry.node = lower.node
    where extras.role = 'extra' and extras.span_id like '%#%'
        and lower.role = 'extra' and (depth > 1 or lower.span_id not like '%#%')
),

candidates as not materialized (
    select *
    from spans
    where role is not null
        and node not in (select node from counted_above union all select node from extras_below)
),

pairs as materialized (
    select
        parent.node as parent,
        child.node as child,
        depth,
        is_nearest,
        parent.has_usage as parent_has_usage,
        child.has_usage,
        child.input_tokens,
        child.output_tokens,
        coalesce(child.cached_tokens, 0) + coalesce(child.cache_write_tokens, 0) as cache_tokens,
        child.reasoning_tokens,
        coalesce(
            parent.has_usage and (
                parent.request_id = child.request_id
                or (parent.input_tokens, parent.output_tokens)
                    is not distinct from (child.input_tokens, child.output_tokens)
                -- The inner tracer knows of no cache, and leaves it out.
                or (
                    coalesce(child.cached_tokens, 0) + coalesce(child.cache_write_tokens, 0) = 0
                    and parent.output_tokens = child.output_tokens
                    and parent.input_tokens = child.input_tokens
                        + coalesce(parent.cached_tokens, 0) + coalesce(parent.cache_write_tokens, 0)
                )
            ),
            false
        ) as is_twin
    from ancestry
    join candidates as child using (node)
    join candidates as parent on ancestry.ancestor = parent.node
    where parent.node <> child.node and child.role <> 'extra'
),

below as (
    select
        parent as node,
        bool_or(has_usage) as usage_below,
        bool_or(is_twin) as twin_below,
        coalesce(sum(input_tokens), 0) as input_below,
        coalesce(sum(output_tokens), 0) as output_below,
        sum(cache_tokens) as cache_below,
        coalesce(sum(reasoning_tokens), 0) as reasoning_below
    from pairs
    where is_nearest
    group by parent
),

extra_tokens as (
    select ancestor as node, sum(coalesce(input_tokens, 0) + coalesce(output_tokens, 0)) as extra
    from ancestry join candidates using (node)
    where role = 'extra'
    group by ancestor
),

-- A span with no usage under the only span that has any: its tokens are counted there.
covered as (
    select child as node
    from pairs join below on pairs.parent = below.node
    where is_nearest and parent_has_usage and not usage_below
),

-- One call traced twice. The outer span may know what the inner one does not.
outer_twins as (
    select
        child as node, depth, request_id, is_logger_id, provider, model, service_tier, region,
        candidates.input_tokens, cached_tokens, cache_write_tokens, cache_write_long_tokens,
        input_audio_tokens, cached_audio_tokens, input_image_tokens, cached_image_tokens,
        candidates.output_tokens, candidates.reasoning_tokens, output_audio_tokens,
        output_image_tokens, web_searches, response_cache, logged_cost, charged_cost
    from pairs join candidates on pairs.parent = candidates.node
    where is_twin
),

twins as (
    select node, arg_min(columns(* exclude (node, depth)), depth) from outer_twins group by node
),

tagged as not materialized (
    select node, trace_id, parent_id, team, biz_line, feature, user_id, session_id, operation_id,
        default_feature
    from spans
    where coalesce(team, biz_line, feature, user_id, session_id, operation_id, default_feature)
        is not null
),

inherited as (
    select ancestry.node, arg_min(columns(tagged.* exclude (node, trace_id, parent_id)), depth)
    from ancestry join tagged on ancestry.ancestor = tagged.node
    group by ancestry.node
),

-- An export of generations alone has lost the spans between them and the root.
roots as (
    select trace_id, min(columns(* exclude (node, trace_id, parent_id)))
    from tagged
    where parent_id is null
    group by trace_id
),

judged as (
    select
        candidates.*,
        case
            when below.node is null then 'leaf'
            when not has_usage then 'wrapper'
            when not usage_below then 'leaf'
            when role = 'agent' then 'sum'
            -- Two tracers may differ on whether cache and reasoning are inside the counts.
            when twin_below or (
                coalesce(input_tokens, 0) in (input_below, input_below - cache_below)
                and coalesce(output_tokens, 0) in (output_below, output_below - reasoning_below)
            ) then 'wrapper'
            else 'own_usage'
        end as verdict,
        coalesce(input_tokens, 0) + coalesce(output_tokens, 0)
            > input_below + output_below + coalesce(extra, 0) as exceeds_below
    from candidates left join below using (node) left join extra_tokens using (node)
),

findings as materialized (
    select node, source_file, source_row, unnest(findings, recursive := true)
    from spans
    where len(findings) > 0
)

select
    judged.* exclude (node, has_usage, verdict, exceeds_below) replace (
        coalesce(judged.request_id, twins.request_id, fallback_id) as request_id,
        case
            when judged.request_id is not null then judged.is_logger_id
            when twins.request_id is not null then twins.is_logger_id
            else true
        end as is_logger_id,
        case when role = 'agent' then true else is_sum end as is_sum,
        coalesce(judged.provider, twins.provider) as provider,
        coalesce(judged.model, twins.model) as model,
        coalesce(judged.service_tier, twins.service_tier) as service_tier,
        coalesce(judged.region, twins.region) as region,
        coalesce(judged.response_cache, twins.response_cache) as response_cache,
        -- A span that knows of no cache or reasoning may have left them out of its counts.
        case
            when coalesce(twins.cached_tokens, 0) + coalesce(twins.cache_write_tokens, 0)
                > coalesce(judged.cached_tokens, 0) + coalesce(judged.cache_write_tokens, 0)
                then greatest(judged.input_tokens, twins.input_tokens)
            else coalesce(judged.input_tokens, twins.input_tokens)
        end as input_tokens,
        case
            when twins.reasoning_tokens > coalesce(judged.reasoning_tokens, 0)
                then greatest(judged.output_tokens, twins.output_tokens)
            else coalesce(judged.output_tokens, twins.output_tokens)
        end as output_tokens,
        greatest(judged.cached_tokens, twins.cached_tokens) as cached_tokens,
        greatest(judged.cache_write_tokens, twins.cache_write_tokens) as cache_write_tokens,
        greatest(judged.cache_write_long_tokens, twins.cache_write_long_tokens)
            as cache_write_long_tokens,
        greatest(judged.input_audio_tokens, twins.input_audio_tokens) as input_audio_tokens,
        greatest(judged.cached_audio_tokens, twins.cached_audio_tokens) as cached_audio_tokens,
        greatest(judged.input_image_tokens, twins.input_image_tokens) as input_image_tokens,
        greatest(judged.cached_image_tokens, twins.cached_image_tokens) as cached_image_tokens,
        greatest(judged.reasoning_tokens, twins.reasoning_tokens) as reasoning_tokens,
        greatest(judged.output_audio_tokens, twins.output_audio_tokens) as output_audio_tokens,
        greatest(judged.output_image_tokens, twins.output_image_tokens) as output_image_tokens,
        greatest(judged.web_searches, twins.web_searches) as web_searches,
        coalesce(judged.logged_cost, twins.logged_cost) as logged_cost,
        coalesce(judged.charged_cost, twins.charged_cost) as charged_cost,
        coalesce(judged.team, inherited.team, roots.team) as team,
        coalesce(judged.biz_line, inherited.biz_line, roots.biz_line) as biz_line,
        coalesce(
            judged.feature, inherited.feature, roots.feature,
            judged.default_feature, inherited.default_feature, roots.default_feature, service
        ) as feature,
        coalesce(judged.user_id, inherited.user_id, roots.user_id) as user_id,
        coalesce(judged.session_id, inherited.session_id, roots.session_id) as session_id,
        coalesce(
            judged.operation_id, inherited.operation_id, roots.operation_id, judged.trace_id
        ) as operation_id
    ),
    case
        when verdict = 'sum' then 'missing_usage'
        when verdict = 'own_usage' or role = 'agent' then 'assumed_usage'
    end as notice_kind,
    case
        when verdict = 'sum'
            then 'an agent span has more tokens than the calls under it: some were not exported'
        when verdict = 'own_usage'
            then 'a model span has other counts than the calls under it, and is a call as well'
        when role = 'agent'
            then 'an agent span with no calls under it is priced as one call'
    end as notice_detail,
    verdict = 'sum' as notice_only
from judged
left join twins using (node)
left join inherited using (node)
left join roots using (trace_id)
where (verdict in ('leaf', 'own_usage') or (verdict = 'sum' and exceeds_below))
    and (has_usage or node not in (select node from covered))
    and not (status is not distinct from 'error' and not has_usage and judged.model is null)

union all by name
select * replace (case when role = 'agent' then true else is_sum end as is_sum)
from logged_spans
where span_id is null and coalesce(role, problem) is not null

-- What was assumed about a span's counts matters only if they are priced.
union all by name
select source_file, source_row, kind as notice_kind, detail as notice_detail, true as notice_only
from findings
where case
    when is_unread then not exists (
        select 1
        from ancestry join findings as lower using (node)
        where ancestry.ancestor = findings.node and lower.detail = findings.detail
            and lower.node <> findings.node
    )
    else node not in (
        select ancestor from ancestry join links using (node)
        where has_usage and role <> 'extra' and node not in (select node from counted_above)
        union all select node from counted_above
        union all select node from extras_below
    )
end

union all by name
select source_file, source_row, kind as notice_kind, detail as notice_detail, true as notice_only
from (
    select source_file, source_row, unnest(findings, recursive := true)
    from logged_spans
    where span_id is null
)

union all by name
select
    source_file,
    source_row,
    'duplicate' as notice_kind,
    'a span that is in the folder twice counts once' as notice_detail,
    true as notice_only
from copies
where version > 1 and role is not null

union all by name
select
    source_file,
    source_row,
    'missing_usage' as notice_kind,
    'a trace has no observation in the folder, so its calls are not known' as notice_detail,
    true as notice_only
from logged_spans as traces
where span_id = 'trace' and not exists (
    select 1 from logged_spans as observations
    where observations.trace_id = traces.trace_id and observations.span_id <> 'trace'
)
