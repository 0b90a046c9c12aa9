# Text that changes nothing: non-answers, small talk, mentions of values that are not wishes, and unlisted values.
language: zh
rules:
  undecided: |
    5* [嗯，|呃，][我](还没想好|不知道|不确定|还没决定|说不好|拿不准|不太清楚)[呢|啊]
    4* (让我想想|等一下|稍等|我问问<third_party>|我再考虑考虑|回头告诉你|这个待会儿再说|🤔)
    3* (什么意思|有哪些选择|你能再说一遍吗|为什么问这个|有什么区别|啥)？
  hedge: (也许吧|可能吧|不好说|看情况|再说吧|我还在犹豫|先别定)[，我再想想|，还不确定]|我(说过吗|有这么说吗)？
  undecided_value: <topic>(我还没想好|要不要还不确定|我得再想想)|(还没想好|不确定)要不要<topic>
  decline: 不了|不用了|不用，谢谢|先不了|下次吧
  unprompted_reply: <yes>|<no>|哦|好吧
  past_mention: |
    4* (去年|上个月|小时候|上大学时|有一次)我(试过|选过|见过|接触过)<topic>
    3* <third_party>(昨天|上周|前几天)(提到了|聊起|试了)<topic>[，跟这次没关系|，随口一说]
  hypothetical_mention: (如果|假如|要是)我选<topic>，(以后还能改吗|会怎么样|会很麻烦吗)？|(也许|说不定)(以后|哪天|明年)会试试<topic>|我(没提过|又没说)<topic>
  name_mention: 我(家的猫|的网名|们的群|家的狗)叫{v}[，哈哈]|输入法老是跳出{v}
  value_question: |
    4* {v}(是什么意思|是什么|指的是什么|怎么读|用英语怎么说)？|什么(是|叫|算){v}？
    4* <topic>(配什么好|现在流行吗|为什么这么火|选的人多吗|有什么优缺点)？
  pair_question: <topic>(和|跟){other}(有什么区别|是一回事吗|哪个更常见|怎么区分)？
  phrase_question: "{v}(配什么好|选的人多吗)？|我(以前见过|在广告里看到过){v}"
  idiom: |
    3* (别给我脸色看|我有点眼红|他说的是白话|今天真是白忙一场|领导给我开了绿灯|我被朋友拉黑了|这事儿黄了|我有点灰心)
    3* (我在找东西|别东拉西扯了|我都找不着北了|您贵姓|得了便宜还卖乖|我的人生就是一出喜剧|今天堵车太恐怖了|你动作真快|帮我改下收货地址)
  life_story: |
    4* (我|<third_party>)(今天|昨天|刚才|这周)(加班到很晚|堵在路上了|睡过头了|感冒了|刚搬完家|忘带钥匙了|开了一天会|没睡好)
    3* 我(好累|在地铁上|不太会用这个|最讨厌排队|特别喜欢周末|想睡觉|不想上班|手机快没电了)
  ramble: <life_story>|<life_story>，(而且|然后|结果)<life_story>
  ramble_join: "{a}(，|。|，总之|，不说这个了，|。对了，){b}|{b}(，|。){a}"
  off_topic: |
    4* <life_story>
    4* (你是机器人吗|现在几点了|明天会下雨吗|你叫什么名字|怎么改密码|能转人工吗|你昨天看球了吗|在吗)？
    4* (讲个笑话|哈哈哈|呵呵|666|测试一下|发错了|新年快乐|圣诞快乐|你真厉害|你好笨|😂|🙂|别的都不变|继续|我3号之前要)
  unlisted_value: 潜水艇|蹦床|羊驼|竖琴|灯塔|热气球|夜光|充气|中世纪|全息|磁悬浮|极地
  unlisted_wish: <like_by_slot>|<i_want><named>|有没有<named>？
kinds:
  food:
    rules:
      unlisted_value: 秘鲁菜|埃塞俄比亚菜|尼泊尔菜|蒙古菜|冰岛菜|古巴菜|土耳其菜
      unlisted_wish: &plain_wish <want>|<want>|<propose>|<short>|<refuse>
  colour:
    rules:
      unlisted_value: 紫色|橙色|黄色|粉色|绿色|棕色|透明|荧光色
      unlisted_wish: *plain_wish
  product:
    rules:
      unlisted_value: 雨伞|手套|睡衣|泳衣|围裙|耳环|行李箱|头盔|台灯
      unlisted_wish: *plain_wish
  country:
    rules:
      unlisted_value: 秘鲁|冰岛|蒙古|肯尼亚|尼泊尔|葡萄牙
      unlisted_wish: *plain_wish
