{# A sum of doubles that does not depend on the order of the rows. #}
{% macro llm_steady_sum(estimate, where=none) -%}
    {{ llm_double('sum(' ~ llm_decimal('case when ' ~ where ~ ' then ' ~ estimate ~ ' end' if where else estimate, 38, 18) ~ ')') }}
{%- endmacro %}


{#
    A moving median, or another quantile, in two steps. `llm_gather(value) over (...)` gathers the
    values of the frame, and a later select reads the quantile with llm_quantile_of.
#}
{% macro llm_gather(value, fraction=0.5) %}{{ llm_spell('gather', value, fraction) }}{% endmacro %}

{% macro llm_quantile_of(gathered, fraction=0.5) %}{{ llm_spell('quantile_of', gathered, fraction) }}{% endmacro %}


{# A JSON object of these columns, without those that are null. #}
{% macro llm_json_object(columns) %}{{ llm_spell('json_object', columns) }}{% endmacro %}


{# A var that is a share, from 0 to 1. #}
{% macro llm_share_setting(name) -%}
    {%- set share = llm_setting(name, '0|0?[.][0-9]{1,4}|1([.]0+)?', 'a fraction from 0 to 1, such as 0.25') -%}
    {{ llm_decimal("'" ~ (share or 0) ~ "'", 5, 4) }}
{%- endmacro %}


{#
    The price formula as the bridge needs it: every kind of token at its plain rate, plus what each
    cache adds or takes off. A meter has `units`, the `whole` that they are part of, and a `rate`.
#}
{% macro llm_bridge_meters() %}
    {% set plain, meters = llm_no_cache_charges(), [] %}
    {% set only = "case when response_cache = '%s' then %s else 0 end" %}
    {% for name, (part, whole) in plain.items() %}
        {% set rate = llm_unit_rate(name) %}
        {% set caches = [(only % ('gateway_hit', whole), '-' ~ rate)] %}
        {% if part == 'output' %}
            {% do caches.append((only % ('hit', whole), 'response_hit_rate - coalesce(' ~ rate ~ ', 0)')) %}
            {% do caches.append((only % ('write', whole), 'response_write_rate')) %}
        {% endif %}
        {% for cache, (cache_part, units) in llm_charges().items()
            if cache_part.startswith('cache_')
            and modules.re.sub('cache_(read|write(_long)?)', 'input', cache) == name %}
            {% do caches.append((
                "case when response_cache = 'gateway_hit' then 0 else " ~ units ~ ' end',
                llm_unit_rate(cache) ~ ' - coalesce(' ~ rate ~ ', 0)',
            )) %}
        {% endfor %}
        {% do meters.append({'units': whole, 'whole': whole, 'rate': rate, 'is_plain_token': part != 'search'}) %}
        {% for units, premium in caches %}
            {% do meters.append({'units': units, 'whole': whole, 'rate': premium, 'is_plain_token': false}) %}
        {% endfor %}
    {% endfor %}
    {{ return(meters) }}
{% endmacro %}

{% macro llm_meter_field(meters, field) -%}
    case meters.id {% for meter in meters %}when {{ loop.index0 }} then {{ meter[field] }} {% endfor %}end
{%- endmacro %}


{# A row counts in its own week and month, and as the previous side of the ones after them. #}
{% macro llm_period_sides() -%}
    (values ('week', false), ('week', true), ('month', false), ('month', true)) as sides (period, is_previous)
{%- endmacro %}

{% macro llm_compared_start(week_start, month_start) -%}
    case
        when sides.period = 'week' then {{ week_start }} + case when sides.is_previous then 7 else 0 end
        when sides.is_previous then cast({{ month_start }} + interval 1 month as date)
        else {{ month_start }}
    end
{%- endmacro %}
