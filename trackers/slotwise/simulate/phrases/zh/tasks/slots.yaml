# How the user and the system say a slot's value, by the slot's role. The English file explains the rules.
language: zh
rules:
  owner: 东西
  counted: 个
  feature: 这项
  service_noun: 订单
  particle: (|||吧|吧|就行|就好|好了)
  phrase: <named_statement>
  statement: <named_statement>
  fragment: <slot>{v}
  answer: "{v}|{v}|{v}|[就|是|那就]{v}<particle>|(嗯|哦|好的)，{v}"
  echo: <named_echo>
  option: "{v}"
  question: <named_question>
  named_phrase: <named_statement>
  named_statement: <slot>(是|是|：|写|填|就写|的话是|){v}
  named_change: "[麻烦|帮我|请][把]<slot>(改成|换成|改为){v}[吧]|<slot>(应该是|其实是|错了，是){v}"
  named_echo: <slot>[是]{v}
  named_question: "[请问]<slot>是(什么|哪个)？|(麻烦|请)(说一下|提供一下)<slot>。|<slot>呢？"
  plain_change: "[还是|帮我|麻烦](改成|换成|改为){v}[吧]|还是{v}(吧|好了)|我是说{v}|(能|可以)(改|换)成{v}吗？"
  slot_change: <named_change>
  self_correction: "{other}，(不对|啊不|哦不对|说错了|等等|不不)，[是|还是]{v}"
  correction: "[是]{v}，不是{other}|不是{other}，是{v}|把{other}(改|换)成{v}"
  preference: "[要]{v}，(不要|别选){other}|{other}不行，{v}可以"
  refusal: (不要|别选|别安排){v}|{v}(不行|不要|就算了)|除了{v}都行
  addition: (再加上|还有|另外加){v}|{v}也(可以|要|行)
  choice: "[那|好，|行，][就]{v}<particle>|(我要|我选|就要|就定){v}[吧]|{v}(可以|挺好|合适|没问题)"
  counter_proposal: "[那]{v}(呢|行吗|可以吗|有吗|怎么样)？|(那就|要不|换成){v}[吧]"
  refuse_named: "{v}(不行|不合适|不太方便)[，还有别的吗？]"
  system_unavailable: (抱歉|不好意思)，{v}(已经满了|没有了|安排不了)。
  other_service_statement: <service_noun>(那边|的话|)，{v}
  other_service_change: "[麻烦|帮我]把<service_noun>(改成|改到|换成){v}"
  clear: "[先]把<slot>(去掉|删掉|清掉|清空)[吧]|<slot>(先不填|先空着|当我没说|先去掉)[，我再想想]|(去掉|清除|删掉)<slot>[这个条件]"
  waiver: <dont_care>
  non_answer: (我|让我)(想想|查一下|问问|看一下)|[我]还(不确定|没想好|不知道)|(稍等|等一下|等我两分钟)|(一会儿|晚点)告诉你|为什么要问<slot>？
  amount: "{v}"
  upper_limit: <amount>(以内|以下|之内)|(不超过|最多|低于|不高于|不到)<amount>
  lower_limit: <amount>(以上|起|往上)|(至少|不低于|最少|高于)<amount>
  between_limit: "{v}(到|至|-){other}[之间]"
  upper_phrase: <upper_limit>
  lower_phrase: <lower_limit>
  between_phrase: <between_limit>
  upper_statement: (要|<slot>要|最好)<upper_limit>|(别|不能|不要)超过<amount>
  lower_statement: (要|<slot>要|最好)<lower_limit>|(别|不能|不要)低于<amount>
  between_statement: (要|<slot>在|最好|大概)<between_limit>
  upper_answer: <upper_limit><particle>|<upper_statement>
  lower_answer: <lower_limit><particle>|<lower_statement>
  between_answer: <between_limit><particle>|<between_statement>
  upper_change: "[<slot>]改成<upper_limit>[吧]|<upper_statement>"
  lower_change: "[<slot>]改成<lower_limit>[吧]|<lower_statement>"
  between_change: "[<slot>]改成<between_limit>[吧]|<between_statement>"
  upper_echo: <upper_limit>
  lower_echo: <lower_limit>
  between_echo: "{v}到{other}"
  comparison: "{v}比{other}(好|合适|方便)|比起{other}，我更(想要|倾向){v}|{other}也行，不过{v}更好"
  others_choice: <acquaintance>(说|建议|选的是){other}，(不过|但是){v}|上次是{other}，这次{v}

roles:
  text:
    rules:
      fragment: "{v}|<slot>{v}"
  email:
    rules:
      slot: 邮箱
      statement: "[我的]<slot>[是]{v}|发到{v}"
  phone:
    rules:
      slot: 电话|手机号|联系方式
      statement: "[我的]<slot>[是]{v}|打{v}找我"
  subject_kind:
    rules:
      subject: 我的{v}
      subject_pair: 我的{a}{b}
      fragment: "{v}"
  vehicle:
    rules:
      owner: 车
      known_subject: 我的<owner>
  person:
    rules:
      slot: 名字|姓名
      phrase: <statement>
      statement: 我(叫|是){v}|名字(是|写){v}|用{v}的名字
      answer: "{v}|{v}|<statement>"
      question: (请问|)(怎么称呼|您的姓名是|用谁的名字)？
      distractor: 是{v}推荐我来的
      same_phrase: 名字和<other_task>一样
      same_statement: <same_phrase>
      same_answer: <same_phrase>
      other_task: "{other}|刚才"
  provider:
    rules:
      statement: "[我想]找{v}|<named_statement>"
      slot_waiver: <waiver>|谁都(行|可以)
  recipient:
    rules:
      phrase: 给{v}
      statement: (转|发|寄)给{v}|<named_statement>
  title:
    rules:
      value_object: "{v}"
      slot_waiver: <waiver>
  place:
    rules:
      phrase: 在{v}
      same_phrase: 就在那[儿|里]|同一个地方
      same_statement: <slot>和{other}一样|<same_phrase>
      same_answer: <same_statement>
      distractor: 我以前(住|上班)在{v}附近
  origin:
    rules:
      phrase: 从{v}[出发|走]
      fragment: 从{v}
      statement: "[我]从{v}(出发|走)|<named_statement>"
      question: 从哪[里|儿]出发？
      same_phrase: 从那[儿|里]出发
  destination:
    rules:
      phrase: (去|到){v}
      fragment: (去|到){v}
      statement: 我(要|想)去{v}|<named_statement>
      question: "[您要]去哪[里|儿]？"
      same_phrase: 去那[儿|里]
  address:
    rules:
      slot: 地址
      phrase: (在|到|地址){v}
      statement: "[我的]地址[是]{v}|我(住|住在|在){v}|(来|到){v}"
  city:
    rules:
      statement: 我在{v}|<named_statement>
      slot_waiver: <waiver>|哪[儿|里]都行
  venue:
    rules:
      statement: "[我想]去{v}|<named_statement>"
      slot_waiver: <waiver>

  count:
    rules:
      amount: "{v}<counted>"
      phrase: "[一共]<amount>"
      fragment: <amount>
      statement: (一共|有|总共|要)<amount>|<named_statement>
      answer: "[就|一共]<amount><particle>|<amount>"
      plain_change: "[还是](改成|换成)<amount>[吧]|还是<amount>吧"
      slot_change: <plain_change>|<named_change>
      echo: <amount>
      question: "[一共|请问](几|多少)<counted>？"
      distractor: 我(来过|打过|试过){v}次了|等我{v}分钟|我家孩子{v}岁了
      too_high: "{other}<counted>太多了，[就|改成]{v}<counted>[吧]"
      too_low: "{other}<counted>不够，(要|改成){v}<counted>[吧]"
  people:
    rules:
      counted: 个人|位|人
      same_phrase: 人数(不变|一样|和{other}一样)
      same_statement: <same_phrase>
      same_answer: <same_phrase>
  quantity:
    rules:
      counted: 件|个|件
      slot: 数量
      counted_phrase: "{v}<counted>{after}{before}{head}"
      counted_one: <counted_phrase>
      statement: (我要|来|给我|买|拿)<amount>|<named_statement>
      system_fact: (还剩|库存还有)<amount>。
      distractor: 我(去年|以前|上次)买过<amount>|我家{v}个孩子都喜欢|等我{v}分钟
  duration:
    rules:
      counted: 天
  minutes:
    rules:
      counted: 分钟
  age:
    rules:
      counted: 岁
      phrase: <amount>
      statement: "[今年]<amount>[了]"
      question: 多大了？
  rating:
    rules:
      counted: 星|分
      phrase: <amount>的
      statement: 要<amount>的|<named_statement>
      question: <named_question>
      slot_waiver: <waiver>
  year:
    rules:
      counted: 年
      phrase: <amount>的
      statement: 是<amount>的
      answer: <amount>
      question: 哪一年的？
      distractor: 我{v}年搬来的
  measure:
    rules:
      counted: ()
      phrase: <slot><amount>
      fragment: <slot><amount>
      statement: <slot>(是|大概)<amount>
      answer: "[大概]<amount>"
      question: <slot>是多少？
      slot_waiver: <waiver>
  price:
    rules:
      slot: 价格|预算|价位
      counted: ()
      phrase: "{v}(左右|整)的"
      fragment: "{v}左右"
      statement: (想要|找){v}左右的|价格正好{v}
      answer: "{v}左右[吧]"
      question: "[您的]预算[是|大概]多少？|想要什么价位的？"
      upper_phrase: <upper_limit>[的]|预算{v}
      lower_phrase: <lower_limit>[的]
      upper_statement: |
        3* [我的]预算[是|只有|最多]{v}|最多(花|出|能接受){v}|{v}封顶
        3* (别|不能|不要|不想)超过{v}|(超过{v}|{v}以上)的(不要|太贵了|就算了)|[要|价格]<upper_limit>[的]
      lower_statement: (低于{v}|{v}以下)的(不要|不考虑)|[要|价格]<lower_limit>[的]|(别太便宜|要好一点的)，<lower_limit>
      upper_answer: <upper_limit><particle>|<upper_statement>|{v}
      upper_change: (预算|上限)(提高|降|加|改)到{v}[吧]|改成<upper_limit>|<upper_statement>
      slot_waiver: <waiver>|不差钱|多少钱都行|没有预算限制
      system_fact: (这个|价格是|售价){v}。
      distractor: 我上次花了{v}|满{v}包邮吗？|我有张{v}的优惠券|别家卖{v}
      too_high: "{other}(太贵了|有点高|超预算了)，(改成|降到|就){v}[吧]"
      too_low: "{other}(太低了|可能不够)，(改成|加到|提到){v}[吧]"
      bare_limit_change: "[那|还是](改成|就|调到){v}[吧]"
      complaint: (太贵了|有点贵|这也太贵了吧)|(有没有|有)便宜(点|一些)的[吗]？
      reason: 最近手头紧|我还是学生|是送人的|刚发了奖金|上次花了(80|两百|300)

  date:
    rules:
      slot: 日期
      phrase: "{v}|{v}|(就|定在|约){v}"
      fragment: "{v}"
      statement: "{v}(可以|方便|有空|比较好|吧)|(我想约|定在|就|安排在){v}|{v}(行吗|可以吗|有位置吗)？"
      slot_change: "[帮我|麻烦|能不能](改到|挪到|推到|换到){v}[吧]|<named_change>"
      refusal: "{v}[我](不行|没空|有事|来不了)|别(约|安排在){v}|除了{v}都行"
      echo: "{v}"
      question: "[您想约]哪天？|哪天(方便|合适)？|请问是几号？"
      upper_limit: "{v}(之前|以前|前)|(最晚|不晚于){v}"
      lower_limit: "{v}(之后|以后)|(最早|不早于){v}"
      upper_statement: "[要在|得在]<upper_limit>"
      lower_statement: "[要在|得在]<lower_limit>"
      slot_waiver: <waiver>|哪天都(行|可以)
      same_phrase: 同一天|(和|跟){other}同一天|就那天|当天
      same_statement: <same_phrase><particle>
      same_answer: <same_statement>
      distractor: 你们{v}(开门|营业|上班)吗？|{v}(是我生日|我发工资|好像要下雨)|我{v}再联系你
      too_high: "{other}太晚了，(改成|提前到){v}[吧]"
      too_low: "{other}(太早了|太赶了)，(改成|推到){v}[吧]"
      complaint: (太晚了|要等太久了|太赶了)|能(早|晚)几天吗？
      offer_complaint: <complaint>|那天我(要上班|不在)
      reason: 那天我休息|其他时候都要上班|之后我要出差
  deadline:
    rules:
      slot: 截止日期|到货时间
      phrase: "{v}(之前|前)(到|送到|要)|最晚{v}[到]"
      fragment: "{v}(之前|前)|最晚{v}"
      statement: "[我|得|必须]{v}(之前|前)(要|送到|收到|到货)|最(晚|迟){v}[要到]|{v}(之前|前)能到吗？"
      answer: "{v}[之前|前]<particle>|<statement>"
      slot_change: "[改成]{v}(之前|前)到[就行|也行]|<named_change>"
      refusal: "{v}(别送|我不在家)"
      echo: "{v}前送到"
      question: (最晚|您)什么时候(要|需要收到)？
      slot_waiver: <waiver>|不着急，什么时候到都行
      system_fact: 预计{v}(送达|发货)。
  start_date:
    rules:
      phrase: 从{v}(开始|起)
      fragment: "{v}开始"
      statement: <phrase>|<named_statement>
      slot_change: <named_change>
      echo: "{v}起"
      question: 从哪天开始？
  end_date:
    rules:
      phrase: 到{v}[为止|结束]
      fragment: 到{v}
      statement: "{v}结束|<named_statement>"
      slot_change: <named_change>
      echo: 到{v}
      question: 到哪天[结束]？
  time:
    rules:
      slot: 时间
      phrase: "{v}|{v}|{v}左右|(就|定在|约){v}"
      fragment: "{v}"
      statement: "{v}(可以|方便|比较好|吧)|(我想约|定在|就|时间){v}|{v}(行吗|可以吗|有位置吗)？"
      slot_change: "[帮我|麻烦|能不能](改到|挪到|换到){v}[吧]|<named_change>"
      refusal: "{v}[我](不行|没空|有事)|别(约|安排在){v}"
      refuse_named: "{v}(太早了|太晚了|不行|来不及)"
      echo: "{v}"
      question: "[您想约]几点？|几点(方便|合适)？"
      upper_limit: "{v}(之前|以前|前)|(最晚|不晚于){v}"
      lower_limit: "{v}(之后|以后)|(最早|不早于){v}"
      upper_statement: "[要在|得在]<upper_limit>"
      lower_statement: "[要在|得在]<lower_limit>"
      slot_waiver: <waiver>|几点都(行|可以)
      same_phrase: 同一时间|时间(和|跟){other}一样
      same_statement: <same_phrase>
      same_answer: <same_phrase>
      system_fact: 我们{v}(开门|关门)。
      distractor: 你们{v}(还开着|关门|有人)吗？|我昨天{v}打过电话|我{v}再联系你
      too_high: "{other}太晚了，(改成|提前到){v}[吧]"
      too_low: "{other}(太早了|来不及)，(改成|推到){v}[吧]"
      complaint: (太早了|太晚了)|(能|可以)(早|晚)一点吗？
      offer_complaint: <complaint>|那时候我在(开会|上班)
      reason: 那会儿我有空|路上要(20|四十)分钟|之后我还有个会
  arrival_time:
    rules:
      phrase: "{v}[之前|前]到"
      fragment: <phrase>
      statement: "[我要|得]<phrase>"
      slot_change: <named_change>
      echo: "{v}到"
      question: 几点[之前]要到？
  leave_time:
    rules:
      phrase: "{v}(出发|走)"
      fragment: <phrase>
      statement: "[我想]<phrase>"
      slot_change: <named_change>
      echo: "{v}出发"
      question: 几点出发？
  start_time:
    rules:
      phrase: "[从]{v}开始"
      fragment: <phrase>
      statement: <phrase>
      slot_change: <named_change>
      echo: "{v}开始"
      question: 几点开始？
  end_time:
    rules:
      phrase: 到{v}[结束]
      fragment: <phrase>
      statement: "{v}结束"
      slot_change: <named_change>
      echo: "{v}结束"
      question: 几点结束？

  flag:
    rules:
      slot: <feature>
      true_phrase: (要|带|要有)<feature>
      false_phrase: (不要|不用|不带)<feature>
      true_statement: (我要|需要|得有|加上)<feature>|<feature>是必须的
      false_statement: (不要|不需要|不用)<feature>|<feature>就不用了
      true_answer: 要|要的|需要|是的|对|好的，要
      false_answer: 不要|不用|不需要|不用了，谢谢
      true_change: 还是要<feature>吧
      false_change: 还是不要<feature>了
      true_echo: 含<feature>
      false_echo: 不含<feature>
      question: (需要|要)<feature>吗？
      slot_waiver: <feature>(有没有都行|无所谓)
  category:
    rules:
      phrase: "[要]{v}|<named_statement>"
      fragment: "{v}"
      statement: (我要|我想要|选|就){v}|<named_statement>
      slot_change: <named_change>|<plain_change>
      question: <system_request>
      slot_waiver: <waiver>
  job:
    rules:
      value_object: "[个]{v}"
      phrase: 做[个]{v}
      statement: (想|要|需要)[做][个]{v}|<named_statement>
      echo: "{v}"
  kind:
    rules:
      phrase: "[要]<trait>"
      fragment: <keyword>
      statement: <like>
      answer: "{v}|<short>"
      plain_change: <instead>
      slot_change: <replace>
      echo: <trait>
      option: <topic>
      question: <system_request>
      slot_waiver: <dont_care>
  dependent:
    rules:
      slot: 名字
      subject: "{v}|我家{v}"
      statement: (名字|我家<owner>)叫{v}|名字是{v}
      phrase: <statement>
