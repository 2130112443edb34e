"""The sample's company, and made-up rows that use every pricing and allocation rule it does not."""

import duckdb
from ledger import ROOT, lines

SAMPLE = ROOT / "sample"
VARS = {
    "llm_currency": "EUR",
    "llm_timezone": "Europe/Berlin",
    "llm_log_timezone": "America/New_York",
    "llm_start_date": "2026-08-02",
    "llm_max_rejected_rows": 5,
    "llm_chargeback_from": "2026-09-01",
}

# A feature is named for the rule that its rows use.
CALLS = [
    """
    ts,model,provider,feature,team,service_tier,region,cache_mode,thinking_mode,calls,input_tokens,output_tokens
    2026-08-01T12:00:00Z,flat,acme,before_start,red,,,,,,1000,1000
    2026-08-10T10:07:29.999999Z,flat,acme,price_change,red,,,,,,1000,7
    2026-08-10T10:07:30Z,FLAT,,price_change,red,default,,,,,1000,7
    2026-08-11T10:00:00Z,flat,acme,tier,blue,Batch,,,,,1000,7
    2026-08-11T10:00:00Z,flat,acme,region,blue,,eu,,,,1000,7
    2026-08-11T10:00:00Z,flat,acme,threshold,blue,,,,,,199999,7
    2026-08-11T10:00:00Z,flat,acme,threshold,blue,,,,,,200000,7
    2026-08-11T10:00:00Z,flat,acme,threshold,blue,,,,,3,300000,7
    2026-08-11T10:00:00Z,flat,acme,threshold,blue,,,,,,10,5000
    2026-08-11T10:00:00Z,flat,acme,cache_mode,blue,,,explicit,,,1000,7
    2026-08-11T10:00:00Z,flat,acme,thinking,blue,,,,on,,1000,7
    2026-08-12T10:00:00Z,our-deployment,gateway,alias,it's,,,,,,1000,7
    2026-08-12T10:00:00Z,yen,acme,own_fx_rate,红队,,,,,,1234567,7
    2026-08-12T10:00:00Z,tiny,acme,many_tokens,red,,,,,9000000,9999999999999,1
    2026-08-12T10:00:00Z,tiny,acme,one_token,red,,,,,,1,0
    2026-08-31 18:00:00,flat,acme,log_zone,red,,,,,,1000,7
    2026-11-01 01:30:00,flat,acme,repeated_hour,red,,,,,,1000,7
    2026-10-25,flat,acme,no_hour,red,,,,,,1000,7
    2026-08-24T02:00:00Z,deepseek-v4-flash,deepseek,peak,red,,,,,,1000,7
    2026-08-24T05:00:00Z,deepseek-v4-flash,deepseek,off_peak,red,,,,,,1000,7
    2026-08-13T10:00:00Z,anthropic/claude-haiku-4.5,,shipped_alias,red,,,,,,1000,7
    2026-08-13T10:00:00Z,us.anthropic.claude-haiku-4-5-20251001-v1:0,,shipped_alias,red,,,,,,1000,7
    """,
    """
    ts,model,feature,team,status,response_cache,cache_owner,input_tokens,cached_tokens,cache_write_tokens,cache_write_long_tokens,input_audio_tokens,cached_audio_tokens,input_image_tokens,cached_image_tokens,output_tokens,output_audio_tokens,output_image_tokens,web_searches
    2026-08-14T10:00:00Z,rich,every_token,red,,,,10007,3001,2003,503,701,101,307,53,1009,211,97,3
    2026-08-14T10:00:00Z,rich,cache_owner,red,,,own,1000,900,,,,,,,10,,,
    2026-08-14T10:00:00Z,rich,response_cache,red,,hit,,1000,,,,,,,,100,,,
    2026-08-14T10:00:00Z,rich,response_cache,red,,write,,1000,,,,,,,,100,,,
    2026-08-14T10:00:00Z,rich,response_cache,red,,gateway_hit,,1000,,,,,,,,100,,,
    2026-08-14T10:00:00Z,unlisted,failed,red,error,,,,,,,,,,,,,,
    2026-08-14T10:00:00Z,rich,no_usage,red,,,,,,,,,,,,,,,
    2026-08-14T10:00:00Z,rich,rejected,red,,,,10,11,,,,,,,1,,,
    """,
    """
    ts,request_id,model,feature,team,biz_line,user_id,api_key,input_tokens,output_tokens,logged_cost
    2026-08-17T10:00:00Z,twice,flat,duplicate,red,,,,1000,1,0.5
    2026-08-17T10:00:01Z,twice,flat,duplicate,,,u1,,1000,9,
    2026-08-19T10:00:00Z,twice,flat,reused_id,,shop,,,1000,9,
    2026-08-17T10:00:00Z,None,flat,no_id,blue,shop,,,10,1,
    2026-08-17T10:00:00Z,None,flat,no_id,blue,shop,,,10,1,
    2026-08-17T10:00:00Z,,flat,owner,,,007,key-1,1000,1,
    2026-08-17T10:00:00Z,,flat,owner,,,007,,1001,1,
    2026-08-17T10:00:00Z,,flat,owned_feature,,,,,1002,1,
    2026-08-17T10:00:00Z,load-test,flat,excluded,red,,,,1000,1,
    2026-08-17T10:00:00Z,,flat,untagged,,,,,1000,1,
    2026-08-17T10:00:00Z,,flat,by_calls,,,,,1000,1,
    2026-08-17T10:00:00Z,,flat,by_tokens,,,,,1000,1,
    2026-08-17T10:00:00Z,,flat,by_cost,,,,,1000,1,
    2026-08-17T10:00:00Z,,flat,evenly,,,,,1000,1,
    2026-08-17T10:00:00Z,,flat,by_weight,,,,,1000,1,
    2026-08-17T10:00:00Z,,flat,by_day,,,,,1000,1,
    2026-08-20T10:00:00Z,,flat,by_day,,,,,1000,1,
    2026-09-10T10:00:00Z,,flat,variance,red,,,,1000000,1,
    """,
]
LATE_CALL = """
    ts,model,feature,team,input_tokens,output_tokens
    2026-08-28T10:00:00Z,flat,late,blue,12345,6
"""
# The teams' names sort one way by their bytes and another in English, and tie for a spare cent.
DECEMBER = [
    """
    ts,request_id,model,feature,team,input_tokens,output_tokens
    2026-12-10T10:00:00Z,lost,flat,deleted,gone,5000,6
    2026-12-12T10:00:00Z,fixed,flat,corrected,blue,1,6
    2026-12-14T10:00:00Z,copied,flat,copied,,700,6
    """,
    """
    ts,request_id,model,feature,team,input_tokens,output_tokens
    2026-12-11T10:00:00Z,,flat,tie,Zed,2000,0
    2026-12-11T10:00:00Z,,flat,tie,alpha,2000,0
    2026-12-12T10:00:00Z,fixed,flat,corrected,blue,9000,6
    2026-12-14T10:00:00Z,copied,flat,copied,,700,6
    2026-12-15T09:00:00Z,copied,flat,copied,red,700,5
    """,
]
BILLS = """
    date,month,provider,model,amount,currency,input_tokens,output_tokens
    ,2026-09,acme,flat,5.5,USD,1200000,1
    2026-10-25,,acme,,0.02,GBP,,
"""
COSTS = """
    date,amount,currency,feature,team
    2026-08-17,100000.01,CNY,evenly,
    2026-08-17,-0.07,EUR,by_tokens,
    2026-08-18,33.333333333333,USD,gpus,blue
"""

SEEDS = {
    "llm_price_overrides": """
        provider,model,service_tier,region,cache_mode,thinking_mode,min_prompt_tokens,min_output_tokens,currency,valid_from,valid_to,input_per_mtok,output_per_mtok,cache_read_per_mtok,cache_write_per_mtok,cache_write_long_per_mtok,input_audio_per_mtok,cache_read_audio_per_mtok,output_audio_per_mtok,output_image_per_mtok,response_hit_per_mtok,response_write_per_mtok,web_search_per_k
        acme,flat,,,,,,,USD,,2026-08-10T18:07:30+08:00,1,2
        acme,flat,,,,,,,USD,2026-08-10T18:07:30+08:00,,3,5
        acme,flat,batch,,,,,,USD,,,1.5,2.5
        acme,flat,,eu,,,,,USD,,,3.3,5.5
        acme,flat,,,,,200000,,USD,,,6,10
        acme,flat,,,,,,4000,USD,,,3,7
        acme,flat,,,explicit,,,,USD,,,2.9,5
        acme,flat,,,,on,,,USD,,,3,11
        acme,yen,,,,,,,JPY,,,333.33333333,777
        acme,tiny,,,,,,,USD,,,0.00000007,0
        acme,rich,,,,,,,EUR,,,3,15,0.3,3.75,6,32,0.4,64,40,1.5,0.7,10
    """,
    "llm_alias_overrides": "alias,provider,model\nour-deployment,acme,flat",
    "llm_fx_overrides": "from_currency,to_currency,rate\nEUR,JPY,171.3",
    "llm_exclusions": """
        match_on,value,reason,approved_by
        request_id,load-test,"It's a ""test"", 100% of it \\ all",Ana
    """,
    "llm_accepted_variances": """
        month,provider,model,amount,reason,approved_by
        2026-09,acme,flat,0.43,A lost log,Ana
    """,
}
# Added to the sample's.
MORE_SEEDS = {
    "llm_provider_terms": "acme,,,platform,,",
    "llm_owners": "api_key,key-1,keys,,\nuser_id,007,spies,,\nfeature,owned_feature,blue,,",
    "llm_shared_cost_rules": """
        by_calls,calls,,,,,,
        by_tokens,tokens,,,,,,
        by_cost,cost,,,,,,
        evenly,even,,,,,,
        by_weight,fixed,,red,1,,,
        by_weight,fixed,,green,2,,,
        by_day,calls,day,,,,,
    """,
    "llm_budgets": "model,flat,1,,",
    "llm_cache_investments": "",
}


def write_seeds(ledger):
    for name, rows in SEEDS.items():
        ledger.seed(name, rows)
    for name, rows in MORE_SEEDS.items():
        ledger.seed(
            name, (SAMPLE / "rules" / f"sample_{name}.csv").read_text("utf-8") + lines(rows)
        )


def write_tables(folder, step=0):
    """One Parquet file for each input. Every column is text, so each engine parses it.

    From step 1, a late call has come to August, and the oldest calls have been deleted. From
    step 2, December has lost a row, gained a late one and had one corrected.
    """
    extras = {
        "calls": [*CALLS, *[LATE_CALL][:step], DECEMBER[step > 1]],
        "bills": [BILLS],
        "costs": [COSTS],
        "outcomes": [],
    }
    for shape, tables in extras.items():
        files = sorted((SAMPLE / "data" / shape).iterdir())
        for number, table in enumerate(tables):
            files.append(folder / f"{shape}-{number}.csv")
            files[-1].write_text(lines(table), encoding="utf-8")
        rows = duckdb.read_csv(list(map(str, files)), all_varchar=True, union_by_name=True)
        if step and shape == "calls":
            rows = rows.filter("ts >= '2026-08-11'")
        rows.write_parquet(str(folder / f"{shape}.parquet"))
