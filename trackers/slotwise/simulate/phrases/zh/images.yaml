# User acts about images. {it} is the referring expression: "这张", or "第二个".
language: zh
rules:
  photo_like: |
    7* <i_want>(和|跟|像){it}(一样|差不多|类似|相似|同款)的
    4* (有没有|还有没有|有)(和|跟|像){it}(一样|差不多|类似|相似|很像)的[吗]？
    4* (要|来点|找|多来点|再看看)(类似|像|){it}(这样|这种|那样)的
    4* {it}(不错|好看|挺好|我喜欢|很合我意)，(再来点类似的|有类似的吗？|还有差不多的吗？|多推荐些这样的|找找同款)
    3* (我喜欢|我要|就要|我想要|我看中了|就照着){it}
    2* (找|搜|有没有){it}的同款|{it}(就是我想要的|正是我要找的)
  photo_like_but: |
    6* <photo_like>，(但|不过|但是|只是)(要|得是|换成|改成|我想要)<trait>
    2* {it}(有没有<trait>|有<trait>吗|能换成<trait>吗)？
    (要|想要)<trait>，(其他|别的)(和|跟){it}一样
  photo_like_but_not: <photo_like>，(但|不过|就是|只是)(不要|别是|不想要|不能是)<topic>
  photo_like_other: <photo_like>，(但|不过|就是)(不要这个<slot>|<slot>不喜欢|换个<slot>)|{it}除了<slot>[，]别的都喜欢
  photo_slot: |
    5* (我喜欢|我要|想要|就要|只要|参考|照着){it}的<slot>
    4* <slot>[要](和|跟){it}(一样|相同|一致)[就行|的]
    3* {it}的<slot>(不错|挺好|我喜欢|很好看|正合适|就行)
    3* (<i_want>|有没有)(和|跟){it}(同样|一样|相同|一个)<slot>的
  photo_slot_with: |
    2* <i_want>{other}，<slot>(和|跟){it}一样
    (<i_want>|有没有)(和|跟){it}(同样|一个)<slot>的{other}
  photo_slot_instead: "[还是|那就](换成|改成){it}(的|那个|那种)<slot><ba>|<slot>(换成|改成)(和|跟){it}一样的"
  photo_slot_dislike: |
    4* (<i_hate>|不要|别要){it}(的|那个|那种)<slot>
    4* {it}的<slot>(<bad>|不好看|太难看了)
    <slot>(不要|别)(和|跟){it}一样
  photo_pass: "{it}(一般|先不说|先放一边|还差点意思)|(先不管|不是){it}"
  none_of_these: (这些都不太行|都不太合适|没有看中的|不是这种|都一般)，
  photo_like_noun: (<i_want>|有没有)(和|跟|像){it}(一样|差不多|类似)的{noun}
  upload_like: |
    3* (在网上看到|朋友有|逛街看到|刷到){it}，(想要同款|有类似的吗？|帮我找找|我也想要)
    2* (有{it}吗？|你们卖{it}吗？|帮我找{it}|搜一下{it})
  photo_missing: (想要|有没有|找个)(像|类似){it}的|能看到{it}吗？
  photo_like_any: <photo_like>，(<slot>(无所谓|不限|随便|都行)|什么<slot>都(行|可以))
  photo_like_keep: <photo_like>，(但|不过)<slot>(还按我之前说的|保持我原来选的|别改我选的)
  photo_blend: (要|想要|类似){it}(这样|那样)的，(但|不过)<slot>(要|换成|用){other}的|{it}有没有{other}那(个|种)<slot>的？
  photo_slot_plainly: (我喜欢|挺喜欢){it}的<slot>|{it}的<slot>(不错|挺好|很好看)
  photo_slot_add: |
    4* {it}的<slot>也(不错|可以|行|要|挺好)[，加上吧|，一起看看]
    3* (再加上|也加上|另外加上|也看看){it}(的|那个|那种)<slot>
    2* 把{it}的<slot>也(加上|算上|加进去)
  photo_slot_dislike_too: "{it}的<slot>也(不要|不行|不喜欢|排除)|也不要{it}(的|那种)<slot>"
  photo_slot_with_instead: (<i_want>|再看看){other}，<slot>(换成|改成)({it}的|(和|跟){it}一样的)
  upload_slot: (我喜欢|我要|想要|就要)这(个|种)<slot>[的]|有这(个|种)<slot>的吗？
  upload_slot_add: 这(个|种)<slot>也(可以|行|要|加上)|再加上这(个|种)<slot>
  upload_slot_instead: "[还是](换成|改成)这(个|种)<slot><ba>"
  upload_slot_dislike: (<i_hate>|不要)这(个|种)<slot>|这(个|种)<slot>(不行|不要|不好看)
  upload_slot_with: (<i_want>|有没有)这(个|种)<slot>的{other}
  upload_slot_with_instead: <i_want>{other}，<slot>(换成|改成)这(个|种)
  photos_slot: "{it}的<slot>都(不错|可以|行|喜欢)|(我喜欢|想要){it}的<slot>"
  photos_slot_add: "{it}的<slot>也都(可以|行|加上)|再加上{it}的<slot>"
  photos_slot_instead: (换成|改成){it}的<slot><ba>
  photos_slot_dislike: "{it}的<slot>都(不要|不行|不喜欢)|不要{it}的<slot>"
  photos_ask: "{it}的<slot>[分别]是什么？|(说一下|告诉我|查一下){it}的<slot>"
  photo_comment: "{it}(看不太清|加载不出来|有点糊|好像在哪见过|我再想想)|(我先看看|让我放大看看){it}"
