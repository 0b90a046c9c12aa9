# Wishes that word-level polarity gets wrong: comparisons, double negation, "too", third parties and keyword lists.
language: zh
rules:
  compare: |
    4* (比起|相比|相对于){other}，[我](更喜欢|更想要|更倾向|还是选)<topic>
    4* <topic>比{other}(好|强|合适|更对我胃口)[多了|一些]
    4* (要|我要|是|我说的是)<topic>，(不要|不是){other}
    3* {other}(不如|比不上|哪比得上)<topic>|(宁可|宁愿)(要|选)<topic>也不(要|选){other}|与其{other}，不如<topic>
  exclusive: |
    4* 除了<topic>[以外]，(别的|其他的|什么)[我]都(不要|不考虑|不想要|不行)
    3* 非<topic>(不可|不要)|不是<topic>(就算了|我不要|就别推荐了)
  double_negation: |
    4* 我(不是不喜欢|并不讨厌|不会拒绝|没法拒绝|不能没有|离不开)<topic>[，就它吧]
    3* <topic>(也不是不行|没什么不好|未尝不可|不能少|再好不过了)|(别漏了|别忘了|谁会不喜欢)<topic>
  too_much: "[这个|这也|有点]太{v}了[吧|，不行]|(不要|别)(太|那么|这么){v}[的]"
  third_party: 我(老婆|老公|妈|爸|朋友|同事|室友|姐|弟|对象)|别人|网上的人|大家
  they_like: 喜欢|推荐|想要|总是选|一直夸|让我选
  they_dislike: 不喜欢|讨厌|受不了|不让我选|看不上
  however: ，(但|但是|不过|可是|可)
  like_despite: |
    4* [虽然]<third_party><they_dislike><topic><however>(我喜欢|我就想要|我还是要|我挺爱的)
    3* 我(以前|原来|小时候)(不喜欢|很讨厌)<topic><however>现在(很喜欢|想试试|爱上了)
  dislike_despite: |
    4* [虽然]<third_party><they_like><topic><however>(我不喜欢|我不想要|我受不了|我没兴趣)
    3* 我(以前|原来)(喜欢|很爱)<topic><however>现在(不喜欢了|腻了|不想要了)
  others_view: <third_party>(<they_like>|<they_like>|<they_dislike>)<topic>
  own_view: 我(想要|要|选|更想要|想试试)<topic>
  view_contrast: "{a}<however>{b}"
  former_view: (上次|昨天|以前|去年)[我](选的是|试过|选了)<topic>|我(平时|一般)都选<topic>|(本来|一开始)想(选|说)<topic>
  time_contrast: "{a}(，|<however>)(这次|今天|现在){b}"
  keyword_separator: "{a}(，|、| | |/|/|+|；){b}"
  keyword_not: (不要|非|排除){v}|{v}(除外|不要)
  keyword_any: <slot>(不限|随意|都行)
  keyword_named: <slot>(：|=|){v}
  keyword_frame: "{v}|{v}|{v}|{v}，谢谢|(找|搜|要|条件：){v}"
  emoji_like: 👍|👍|👌|✅|😍
  emoji_dislike: 👎|👎|❌|🙅|🤮
  brief_like: <topic>(<emoji_like>|yyds|绝了|冲)
  brief_dislike: <topic>(<emoji_dislike>|达咩|拉倒吧|劝退)
  "yes": 3* <emoji_like>|对滴|嗯呐|妥|阔以|好嘞
  "no": 👎|❌|不不不|不是啦|达咩
  take_up: 2* <yes>
  reject: <emoji_dislike>
words:
  gradable: 贵, 便宜, 辣, 甜, 咸, 大, 小, 长, 短, 远, 正式, 休闲, 花, 老, 吵, 恐怖, 清淡, 油腻
