# Intents, replies, fillers and the system's turns. A rule here replaces the general rule of the same name.
language: zh
rules:
  verb: 办理
  object_noun: 东西
  small_number: 两|三|四|五|2|3|10
  i_want_to: 我想|我要|想|帮我|麻烦帮我|请帮我|能不能帮我|我需要|我打算|
  intent_verb: <verb>
  intent_object: <object_noun>
  task: <i_want_to><intent_verb>[一下]{object}|(可以|能)<intent_verb>{object}吗？
  task_for: <i_want_to>给{subject}<intent_verb>{object}
  uncounted_phrase: <noun_phrase>
  counted_subject: "{a}个{b}"
  product_request: (我想要|我要|想买|来|看看){v}|有{v}吗？|{v}
  subject_statement: "[是]{v}"
  attach_details: "{a}，{b}|{a}，{b}|{a}，{b}|{b}，{a}"
  join_phrases: "{a}{b}|{a}，{b}"
  join_fragments: "{a}，{b}|{a}，{b}|{a} {b}"
  join_clauses: "{a}，{b}|{a}，{b}|{a}。{b}|{a}，(然后|另外|还有|对了，){b}"
  revision: (等等|不好意思|哦对了|算了|抱歉|啊|我改主意了|想了想)，{v}
  add_task: "{v}|(另外|还有|对了，|顺便|然后){v}"
  switch_task: "{v}|(算了|不好意思|计划有变|等等)，{v}"
  next_product: (接下来|下一件|这个好了|再看点别的|换个东西|另外再买一样)，{v}
  next_item: (再来一单|另外还有一个|下一个)，{v}
  restart: "[算了，|不对，](重新开始|从头来|重来|全部清空|前面的都不算|刚才说的全部作废)[吧]"
  drop: "[算了，|想了想，]<dont_care>"
  shop_next: (换成|改成|还是看){v}[吧]

  confirm_all: 对|对的|是的|没错|嗯|好的|可以|确认|没问题|(对|是的|好)，(就这样|没错|谢谢)
  partly_agree: 差不多|其他都对|基本没错|有一点不对
  accept: 好|好的|可以|行|没问题|[好，|行，|那]就(这个|它|这样)[吧]|这个(可以|合适|挺好)|也行[吧]
  refuse_offer: (不行|不了|不太合适|这个不行|不方便)[，还有别的吗？]|有没有别的？
  refuse_options: 都(不行|不合适|不方便)[，还有别的吗？]
  choose_first: 第一个|前一个|第1个
  choose_second: 第二个|第2个
  choose_third: 第三个|第3个
  choose_last: 最后一个|最后那个
  choose_earlier: (早|早一点|最早)的[那个]
  choose_later: (晚|晚一点|最晚)的[那个]
  accept_earlier: "[算了，]还是(用|要|选)你(刚才|之前)(说|推荐)的那个<slot>吧"
  accept_intent: 好|好的|要|要的|好啊|可以|需要|那太好了|行，麻烦了
  refuse_intent: 不用[了][，谢谢]|暂时不(用|需要)|先不了
  acknowledge_fact: (好的|知道了|明白了|哦|还行|了解)[，谢谢]
  finish: "[好的，|太好了，](谢谢|多谢|辛苦了)[，再见]|(没有了|就这些|没别的了)[，谢谢]|再见"
  task_opening: (你好|您好|在吗|嗨|有人吗)[，想咨询一下]
  small_talk: 谢谢|哈哈|你是机器人吗？|还在吗？|刚才走开了|能再说一遍吗？|今天天气真好
  task_aside: |
    3* 等我(一下|一秒|两分钟)|还有一个问题|我是第一次来|手机只剩5%的电了
    3* 我(上周二|昨天|去年|<small_number>天前)(来过|买过一个|打过电话)|我家<small_number>个孩子都很喜欢|是(小王|老李|朋友)推荐我来的
    3* 你们(周日|周末|节假日)(开门|营业)吗？|你们几点(开门|关门)？|(可以刷卡|有停车位|能开发票)吗？|大概要多久？
  task_opener: (好的|嗯|哦|那个|行|对了|谢谢)，
  task_closer: ，(谢谢|麻烦了|可以的话)

  system_opening: (您好|你好|欢迎光临)，(请问有什么可以帮您|请问需要什么)？
  system_prompt: (好的|没问题)，(请问需要什么|有什么可以帮您)？
  system_ack: (好的|收到|没问题|明白|记下了)。
  system_more: "[好的。](还有别的需要吗|还有什么可以帮您)？"
  system_echo: (好的|收到|已记下)，{v}。
  system_summary: (跟您确认一下|请确认|那就是)：{v}，(对吗|可以吗|没问题吧)？
  system_check: (是|您是说){v}(吗|对吗)？
  system_propose: "{v}(可以吗|怎么样|行吗)？|(目前有|推荐|可以安排){v}[，您看行吗]。"
  system_alternative: "{v}(可以吗|行吗)？|(不过有|最接近的是){v}。"
  system_options: (目前有|可以选|可以安排){v}(。|，您要哪个？)
  join_options: "{a}(或者|或|、){b}"
  join_echoes: "{a}，{b}"
  two_questions: "{a}？[另外，]{b}"
  system_done: (好了|已经办好了|已确认)。[还有别的需要吗？]
  system_done_with: (已确认|已经安排好了)：{v}。
  system_general_fact: 我们(9|10)点到(18|20)点营业。|我们周(一|日)休息。|大概需要(30分钟|<small_number>天)。|(费用是|运费)(10|35|80)元。|本周打八折。
  system_offer_intent: (需要|要不要)[我]帮您<intent_verb>{object}[吗]？
  join_keywords: "{a} {b}|{a} {b}|{a}，{b}|{a}、{b}"
  join_remark: "{a}，{b}|{a}，{b}|{a}。{b}"
  variation: "[还是|那就|帮我](改成|换成){v}[吧]|其他不变，{v}"
  not_other: "{v}(不行|就算了)，(要|选|就)另(一个|外那个)[吧]"
  acquaintance: 我(朋友|同事|姐姐|妈|爱人|邻居|室友)
  past_moment: 上周(一|三|五)|昨天|上个月|去年|<small_number>天前
  remark: |
    3* 我原来那个<past_moment>(坏了|丢了|用不了了)|(我|<acquaintance>)<past_moment>(来过|问过|下过单|打过电话)
    3* 是<acquaintance>(推荐|介绍)的|我(在地铁上|在上班|刚搬过来|是老顾客了)|不好意思(回晚了|麻烦你了)
    3* 我(等了|排了)(10|二十|45)分钟|你们的(网站|小程序)(打不开|有点卡)|这事拖了<small_number>个月了
  reference_aside: "[我的](订单|发票|工单)<nonzero><digit><digit><digit><digit>(到哪了|还没收到|帮我查一下)|我的会员号是<nonzero><digit><digit><digit>"
  reason: <remark>

roles:
  want:
    rules:
      task: (我想要|我想买|我要|想找|帮我找|看看){object}|有{object}吗？
      task_for: 给{subject}找{object}
      task_next: (接下来|现在|然后)(我还要|再看看|再买){object}
  book:
    rules:
      intent_verb: <verb>|<verb>|预约|约|订|安排
      task_for: <i_want_to>给{subject}<intent_verb>{object}|{subject}(需要|该){object}了
      task_bare: <i_want_to>(预约|约)一下|还能(约|订)吗？
  order:
    rules:
      intent_verb: <verb>|<verb>|订|要|安排
      task_for: <i_want_to>给{subject}<intent_verb>{object}
      task_bare: <i_want_to>下单
  cancel:
    rules:
      intent_verb: 取消|取消|退掉
      task: "[去不了了，|临时有事，]<i_want_to><intent_verb>{object}|[帮我]把{object}取消[掉|了]吧"
      task_for: <i_want_to>取消{subject}的{object}
      task_bare: "[去不了了，][帮我]取消[掉]吧"
  change:
    rules:
      intent_verb: <verb>|改|修改|调整
  find:
    rules:
      intent_verb: <verb>|找|搜|推荐
  check:
    rules:
      intent_verb: <verb>|查|看
