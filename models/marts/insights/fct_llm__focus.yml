models:
  - name: fct_llm__focus
    description: >
      One row per line of fct_llm__costs, in the columns of FOCUS 1.2. Amounts are the ledger's, not
      an invoice's, and times are UTC.
    config:
      contract: {enforced: true}
      meta: {grain: [x_CostDate, x_Team, x_BizLine, x_Feature, ProviderName, x_Model, x_CostSource, x_Allocation, x_Driver]}
    columns:
      - {name: BilledCost, data_type: "decimal(34, 18)", description: The ledger's cost.}
      - {name: EffectiveCost, data_type: "decimal(34, 18)", description: "The same, as nothing is amortised."}
      - {name: ContractedCost, data_type: "decimal(34, 18)", description: "The same, as it is after discounts."}
      - {name: ListCost, data_type: "decimal(34, 18)", description: "The cost at list prices with no discount. With no list price, the cost."}
      - {name: BillingCurrency, data_type: string, description: llm_currency.}
      - {name: BillingAccountId, data_type: string, description: llm_billing_account.}
      - {name: BillingAccountName, data_type: string, description: llm_billing_account.}
      - {name: BillingPeriodStart, data_type: timestamp, description: The first instant of the month in llm_timezone.}
      - {name: BillingPeriodEnd, data_type: timestamp, description: The first instant of the next month.}
      - {name: ChargePeriodStart, data_type: timestamp, description: The first instant of the day in llm_timezone.}
      - {name: ChargePeriodEnd, data_type: timestamp, description: The first instant of the next day.}
      - {name: ChargeCategory, data_type: string, description: "Usage, or Credit for a negative line."}
      - {name: ChargeClass, data_type: string, description: Always null. Corrections are in the journal.}
      - {name: ChargeDescription, data_type: string, description: The model and the feature.}
      - {name: ChargeFrequency, data_type: string, description: "Usage-Based, or One-Time for a credit."}
      - {name: PricingQuantity, data_type: "decimal(30, 6)", description: "Input and output tokens, or 1 for a line of costs/. A shared line has its share."}
      - {name: PricingUnit, data_type: string, description: Tokens or Units.}
      - {name: ConsumedQuantity, data_type: "decimal(30, 6)", description: The same as PricingQuantity.}
      - {name: ConsumedUnit, data_type: string, description: The same as PricingUnit.}
      - {name: ProviderName, data_type: string, description: "Who sold it. With no provider, the billing account."}
      - {name: PublisherName, data_type: string, description: "The model's maker where known, else the provider."}
      - {name: InvoiceIssuerName, data_type: string, description: The provider.}
      - {name: InvoiceId, data_type: string, description: "Always null, as the ledger is no invoice."}
      - {name: ServiceName, data_type: string, description: "The model, or the feature for a line of costs/."}
      - {name: ServiceCategory, data_type: string, description: AI and Machine Learning.}
      - {name: ServiceSubcategory, data_type: string, description: Generative AI for calls.}
      - {name: Tags, data_type: string, description: "A JSON object of the team, business line and feature that are known."}
      - {name: x_CostDate, data_type: date, description: The day in llm_timezone.}
      - {name: x_Team, data_type: string, description: The team. Null if unknown.}
      - {name: x_BizLine, data_type: string, description: The business line. Null if unknown.}
      - {name: x_Feature, data_type: string, description: The feature. Null if unknown.}
      - {name: x_Model, data_type: string, description: The model. Null for a line of costs/.}
      - {name: x_CostSource, data_type: string, description: calls or costs.}
      - {name: x_Allocation, data_type: string, description: "direct, shared or untagged."}
      - {name: x_Driver, data_type: string, description: What a shared line was split by.}
      - {name: x_Calls, data_type: bigint, description: The calls. They stay where they were made.}
