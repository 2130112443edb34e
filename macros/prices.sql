{# Whether a row of prices is for a call's region. Of several that are, the most exact wins. #}
{% macro llm_fits_region(price, call) -%}
    {%- set region = call ~ '.region' -%}
    {#- Bedrock sells these at one price in every commercial region. -#}
    {%- set same_abroad = '(global[.])?(anthropic[.]|openai[.]gpt-[0-9d]|xai[.]|amazon[.]ergo'
        ~ '|moonshotai[.]kimi-k3|zai[.]glm-5[.]).*|global[.]cohere[.].*' -%}
    case
        when {{ price }}.region = {{ region }} then true
        when {{ price }}.is_override or {{ region }} is null or {{ region }} = 'global'
            then {{ price }}.region is null
        -- Vertex and OpenAI have many regions and one premium, which the book lists under `us`.
        when {{ price }}.region = 'us' then {{ call }}.provider = 'vertex' or (
            {{ call }}.provider = 'openai' and {{ region }} in ('ae', 'au', 'ca', 'gb', 'in', 'jp', 'kr', 'sg')
        )
        when {{ price }}.region is not null then false
        -- The general price does not stand in where a region is known to have its own.
        when {{ region }} = 'fedramp' or {{ region }} like 'us-gov%' or {{ region }} like 'usgov%' then false
        when {{ call }}.provider = 'azure' then {{ region }} <> 'apac'
        when {{ call }}.provider = 'bedrock' then
            {{ region }} = 'us' or {{ region }} like 'us-%' or {{ llm_matches(call ~ '.model', same_abroad) }}
        else true
    end
{%- endmacro %}


{# Qwen's CNY and USD lists are for different regions, so neither stands in for the other. #}
{% macro llm_fits_list(price, call, terms) -%}
    {%- set region = call ~ '.region' -%}
    ({{ call }}.provider <> 'qwen' or {{ price }}.is_override or {{ price }}.currency = case
        when {{ region }} in ('cn', 'china', 'beijing', 'cn-beijing') then 'CNY'
        when {{ region }} in ('intl', 'international', 'sg', 'singapore', 'ap-southeast-1') then 'USD'
        when {{ region }} is not null then 'neither'
        when coalesce({{ terms }}.price_currency, {{ llm_currency() }}) = 'CNY' then 'CNY'
        else 'USD'
    end)
{%- endmacro %}
