-- noqa: disable=layout.select_targets,layout.set_operators,aliasing.expression
select 'input' as meter, 'input' as part, 'input' as plain_meter, 1000000 as listed_per
union all select 'input_audio', 'input', 'input_audio', 1000000
union all select 'input_image', 'input', 'input_image', 1000000
union all select 'cache_read', 'cache_read', 'input', 1000000
union all select 'cache_read_audio', 'cache_read', 'input_audio', 1000000
union all select 'cache_read_image', 'cache_read', 'input_image', 1000000
union all select 'cache_write', 'cache_write', 'input', 1000000
union all select 'cache_write_long', 'cache_write', 'input', 1000000
union all select 'output', 'output', 'output', 1000000
union all select 'output_audio', 'output', 'output_audio', 1000000
union all select 'output_image', 'output', 'output_image', 1000000
union all select 'response_hit', 'response_hit', 'output', 1000000
union all select 'response_write', 'response_write', 'output', 1000000
union all select 'web_search', 'search', 'web_search', 1000
