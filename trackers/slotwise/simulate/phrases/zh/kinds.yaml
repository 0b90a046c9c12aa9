# Templates and synonyms for common kinds of slot.
language: zh
kinds:
  price:
    slots: 价格, 价位, 价钱, 价格区间, 预算, 人均消费, 人均, 售价, 票价, price, price range, cost
    rules:
      slot: 价格|价格|价位|价钱
      thing: "{v}的|{v}点的|{v}一点的|{v}的<item>|(价格|价位){v}的"
      topic: "{v}的|{v}的|{v}|{v}的<item>"
      before: "{v}[点|一点]的"
      slot_any: 多少钱都(行|可以|无所谓)|钱不是问题|不差钱|(贵点便宜点|贵不贵)(都行|无所谓)|预算不限
      slot_question: 多少钱？|多少钱？|要多少钱？|怎么卖？|贵不贵？|贵吗？|什么价？|价格是多少？|得花多少钱？
    synonyms: |
      便宜, 实惠, 平价, 低价, 经济实惠, 划算
      中等, 适中, 中档, 中等价位
      贵, 昂贵, 高档, 高端, 奢华
    values:
      便宜:
        value_like: (预算有限|手头紧|想省点钱|越便宜越好|不想花太多钱)
      贵:
        value_dislike: (不要|别)太{v}[的]|太{v}的(买不起|不考虑|就算了)
  fee:
    slots: 资费, 费用, 收费, 付费, 是否收费, 付费方式, 门票, fee, payment
    rules:
      slot: "{name}|{name}|费用|收费情况"
      thing: "{v}的|{v}的|{v}的<item>|{v}<item>|{v}"
      topic: "{v}的|{v}的|{v}的|{v}|{v}的<item>"
      before: "{v}[的]"
      slot_any: (收不收费|要不要钱|免不免费|花不花钱|是否付费|免费付费|免费还是收费|收费不收费)(都行|都可以|无所谓|都无所谓|不重要)|钱不是问题
      slot_question: |
        4* 要钱吗？|收费吗？|免费吗？|是免费的吗？|要不要钱？|需要付费吗？|要会员吗？|收不收费？|免费还是收费？|要花钱吗？|能免费<use>吗？
        6* (免不免费|免费不|收费不|要钱不|要不要付费|用不用花钱|要不要会员|花钱不|是不是免费的|是不是要钱|是收费的吧|不要钱吧|不收费吧|用不用买|能不能免费<use>|得付费吗|是付费的还是免费的|<use>要钱吗)[？]
      slot_is_it: "[看|是|现在]{v}[的](吗|不|么|嘛)？|是不是{v}[的]？"
    synonyms: |
      免费, 不要钱, 不收费, 不花钱, 不用花钱, 不用付费
      付费, 收费, 要花钱, 要钱
    values:
      免费:
        value_like: (能|可以)(免费<use>|白嫖)的[最好|就行]|最好(不要钱|不用花钱|免费)
      付费:
        value_like: (花钱|付钱|掏钱)也(行|可以|没关系)|我(愿意|可以)(付费|花钱)
  area:
    slots: 区域, 位置, 地点, 商圈, 地段, 城区, area, location
    rules:
      slot: 位置|区域|地点|地段
      thing: "[在]{v}[那边|附近|一带]的[<item>]"
      topic: "{v}|{v}|{v}(那边|附近|一带)[的]"
      trait: 在{v}[附近]的
      before: "[在]{v}[附近]的"
      slot_like: 我(在|住在|想去){v}[那边|附近]|<like_by_slot>
      slot_dislike: "{v}(太远了|不方便|太堵了|不想去)|(不想去|别在|不去){v}"
      slot_any: (哪里|哪儿|在哪|哪个区)都(行|可以)|远近(无所谓|都行)
      slot_question: 在哪个区？|在哪一片？|在哪个区域？
    synonyms: |
      市中心, 中心, 城中心, 市区
  food:
    slots: 菜系, 口味, 菜品, 美食, 菜, food, cuisine
    everywhere:
      item: 餐厅|餐馆|馆子|饭店|店
      unit: 家|家|个
      use: 吃|吃|尝尝
      domain_aside: 饿死了|不想做饭|晚上聚餐|还没吃饭
    rules:
      slot: 菜系|口味|菜
      slot_like: (馋|好想吃|想去吃){v}[了]|<like_by_slot>
      slot_dislike: (吃不了|吃不惯|不吃){v}|{v}(吃腻了|吃不惯|吃了不舒服)|我对{v}过敏
      slot_any: 吃(什么|啥)都(行|可以)|我不挑食
      slot_question: 是什么菜系？|做什么菜？|主打什么菜？
  phone:
    slots: 电话, 电话号码, 联系方式, phone
    rules:
      slot: 电话|电话|电话号码|联系方式|号码
      slot_question: 电话[是]多少？|怎么联系？|有电话吗？
  address:
    slots: 地址, address
    rules:
      slot: 地址|具体地址|详细地址
      slot_question: 在哪[里|儿]？|怎么走？|在哪条路？|具体在什么地方？
  postcode:
    slots: 邮编, 邮政编码, postcode
    rules:
      slot: 邮编|邮政编码
      slot_question: <slot>[是]多少？
  hours:
    slots: 营业时间, 开放时间, hours
    rules:
      slot_question: 几点(开门|关门)？|开到几点？|什么时候营业？
  name:
    slots: 片名, 名称, 名字, 电影名, 书名, 店名, 歌名, 剧名, name, title
    rules:
      slot: "{name}|名字"
      thing: "{v}|{v}|{v}|《{v}》|{v}这<unit>[<item>]"
      topic: <thing>
      trait: "{v}"
      slot_dislike: |
        4* {v}[我](<use>过了|已经<use>过了|<use>过好几遍了)，(换一<unit>|不要了|不想再<use>|换别的)|<refuse>
        4* {v}<worn>
        [我](<use>过|已经<use>过|刚<use>完){v}了[，换一<unit>]
      slot_reject: |
        4* [这<unit>|这个][我](<use>过了|已经<use>过了|早就<use>过)，(换一<unit>|换一个|不想再<use>了|来点别的)
        4* [这<unit>|这个|那<unit>]<worn>
      slot_question: 叫什么[名字]？|叫啥？
      worn: |
        6* [我](<use>过了|<use>过|已经<use>过了|早<use>过了|刚<use>过|<use>过好几遍了|都<use>过了|上周刚<use>完|以前<use>过了|<use>腻了)
        2* (太长了|太老了|太闷了|太吓人了|有点长|太无聊|评价太差)
        3* (换掉|换一<unit>|换一个|换了吧|换别的|换一<unit>吧)
      slot_like: |
        3* {v}(有没有|有没|有不|能不能<use>|能<use>不|可不可以<use>|上了没|有资源没|有没有资源|搜得到不|还能<use>不)[？]
        2* {v}[我](还没<use>过|没<use>过|一直没<use>)，(想<use>|就它吧|来一个|找一下)
        3* (<use>|搜|找|找一下|我要<use>|想<use>|搜一下){v}
        2* <want>
      slot_anecdote: |
        3* <somebody><once>(去<use>了|在<use>|跟人去<use>|一个人<use>了){v}
        <somebody>(的头像|的手机壁纸|的铃声|墙上的海报)是{v}[里的]|<once>(路过|看到){v}的(海报|广告)
  product:
    slots: 品类, 类别, 款式, 种类, type, category
    rules:
      slot: 款式|品类|种类|类别
      thing: "{v}"
      topic: "{v}"
      trait: "{v}"
      head: "{v}"
      slot_dislike: "{v}(已经有很多了|我有了)，不(要|买)了|<refuse>"
  colour:
    slots: 颜色, 色彩, 色系, colour, color
    everywhere: &shopping
      item: 款|款式|东西
      unit: 件|个|款
      use: 买|穿|要
      domain_aside: 刚发了工资|是送人的|我就随便逛逛|没衣服穿了
    rules:
      slot: 颜色|颜色|配色|色
      look: "{v}"
      slot_like: "{v}(显白|百搭|好看|衬我)，就要这个色|<like_by_slot>"
      slot_dislike: "{v}(不适合我|显黑|不耐脏|太艳了|不好搭)|<dislike_by_slot>"
      slot_question: 是什么颜色[的]？|有哪些颜色？
    synonyms: |
      红色, 红, 大红色
      蓝色, 蓝
      绿色, 绿
      黄色, 黄
      黑色, 黑, 纯黑
      白色, 白, 纯白
      粉色, 粉红色, 粉红
    alike: |
      灰色, 银色
      白色, 米色, 米白色
      蓝色, 藏青色, 深蓝色
      棕色, 卡其色, 咖啡色
      黄色, 金色
  pattern:
    slots: 图案, 花纹, 花色, pattern
    rules:
      slot: 图案|花纹|花色
      look: "{v}"
  gender:
    slots: 性别, 适用人群, gender
    rules:
      slot: 性别|适用人群
      slot_any: (男女|男款女款|男式女式)(都行|都可以|不限|无所谓)
      slot_question: 是男款还是女款？|是给谁穿的？
    synonyms: |
      男, 男士, 男款, 男式, 男装, 男性
      女, 女士, 女款, 女式, 女装, 女性
    values:
      男士:
        value_like: (给|送)我(老公|爸爸|男朋友)[买]的
      女士:
        value_like: (给|送)我(老婆|妈妈|女朋友)[买]的
  occasion:
    slots: 场合, 用途, 风格, usage, occasion, style
    rules:
      slot: 场合|用途|风格
  size:
    slots: 尺码, 尺寸, 大小, 码数, size
    rules:
      slot: 尺码|尺寸|大小|码数
      slot_question: 有(哪些|什么)[尺]码？|多大？|有我的码吗？|是多大码的？
  brand:
    slots: 品牌, 牌子, 厂商, brand
    rules:
      slot: 品牌|牌子
      thing: "{v}[家|牌]的[<item>]|{v}"
      slot_question: 是(什么|哪个|啥)牌子[的]？|是哪家(的|出的)？
  material:
    slots: 材质, 面料, 材料, material, fabric
    everywhere: *shopping
    rules:
      slot: 材质|面料|料子
      slot_question: 是什么(做|材质|料子|面料)的？|用的什么料？
  director:
    slots: 导演, director
    people: true
    everywhere: &films
      item: 电影|电影|电影|片子|片|影片
      unit: 部|部|个
      use: 看
      domain_aside: 最近片荒|爆米花都买好了|晚上睡不着|想窝在家里|好久没去电影院了|想打发时间
    rules:
      slot: 导演
      role: 导演
      did: 导演|导演|导|导|执导|拍
      named: |
        8* {v}<did>的[<item>]
        2* {v}(<did>过|[来|亲自|自己]<did>|当<role>|做<role>|担任<role>|作为<role>)的[<item>|作品]
        3* <role>(是|为|){v}的[<item>]
        2* <role>{v}|{v}(<role>|当<role>|做<role>)
        {v}导演的(作品|戏)|由{v}<did>的|{v}导的戏
      like_named: |
        5* <role>[的话|就|嘛|我|，](要|选|就|找|想要|喜欢|最好是|得是|是|定|用|){v}[的]<ba>
        3* <role>[是]{v}[的](就行|可以|不错|就好|有吗|有没有)
        3* [我](想看|要|喜欢|就看|想让){v}(当<role>|做<role>|<did>)[的]
        2* {v}[还][都]<did>(过|了)(什么|哪些|啥|别的没|别的吗)？
        2* {v}<did>的(其他|别的)(<item>|作品)[有没有|有吗|呢|还有吗]|{v}还有没有<did>别的
      dislike_named: |
        4* <role>[的话|就|可|千万](不要|别选|别是|不能是|别找|不考虑|排除|不喜欢|别用){v}[的|了]
        3* <role>[是]{v}[的]<bad>
        3* {v}(当<role>|做<role>|<did>的|<did>的<item>)<bad>
        (不想看|不喜欢|别让|不要){v}(当<role>|做<role>|<did>)
      short_named: <role>[就|要|选|是]{v}[吧]|{v}(<did>的|当<role>|<role>)[吧|就行]
      thing: <named>|<named>|{v}的(<item>|作品)|{v}的
      topic: <named>|<named>|{v}的(<item>|作品)|{v}的|{v}|{v}[这个]导演
      trait: "{v}(导演|执导|拍|导|)的"
      after: "{v}(导演|导演|执导|拍|导|)的"
      slot_like: |
        4* 我是{v}导演的(粉丝|影迷)|{v}(导演|拍|导|执导)过(什么|哪些|啥)[<item>]？|<like_by_slot>
        4* <like_named>
        3* {v}(还有|有没有|还有没有|有什么|还有啥)(别的|其他|其他的|新的)(<item>|作品)[吗|没|不]？|[想看|来点|推荐下|找找]{v}的(其他|别的)(<item>|作品)
      slot_dislike: |
        4* {v}(拍|导)的(看不懂|太烂了|看不下去|我看腻了)|<dislike_by_slot>
        4* <dislike_named>
      slot_any: (谁导演|谁导|谁拍|谁执导)[的](都行|都可以|无所谓|不重要)|(不管|不在乎|随便)[是]谁(导|拍|导演)的
      slot_take: (他|这个导演)还(拍|导|导演)过(什么|哪些|别的吗)？|(再来点|想看|找找|推荐几部)他(导演|拍|导)的[其他|别的]<item>
      slot_question: |
        4* [是]谁(导演|导|拍|执导)的？|导演是(谁|哪位)？|是哪(个|位)导演[拍]的？|出自哪位导演？
        3* (谁导的|谁拍的|导演谁啊|导演是谁|导演哪位|哪个导演|导演叫啥|谁是导演|哪个导的|什么人拍的|知不知道谁导的)[？]
      slot_anecdote: |
        3* <somebody>(长得[特别|有点]像|说话特像|在机场见过|以前采访过|老爱模仿|跟人聊了一晚上){v}
        2* <once>(在机场碰到|梦到|热搜上看到|刷到|电视上看到){v}了
        <somebody>(跟|和){v}(是老乡|同一天生日|合过影|同名)|{v}<once>(上热搜了|来我们这儿了|上综艺了)
      slot_is_it: "[的]导演(是{v}(吗|不|么|吧)|是不是{v})？|(是不是{v}<did>的|是{v}<did>的(吗|不))？"
  actor:
    slots: 主演, 演员, 明星, 主角, actor, cast
    people: true
    everywhere: *films
    rules:
      slot: 主演|主演|演员|演员|主角|演员阵容
      role: 主演|主演|主演|演员|演员|主角
      did: 演|演|演|主演|主演|出演|参演
      named: |
        8* {v}<did>的[<item>]
        2* {v}(<did>过|[来|亲自|自己]<did>|当<role>|做<role>|担任<role>|作为<role>)的[<item>|作品]
        3* <role>(是|为|){v}的[<item>]
        2* <role>{v}|{v}(<role>|当<role>|做<role>)
        有{v}(出演|参演|演|出镜)的[<item>]|由{v}<did>的|{v}(领衔|挑大梁|演主角)的
      like_named: |
        5* <role>[的话|就|嘛|我|，](要|选|就|找|想要|喜欢|最好是|得是|是|定|用|){v}[的]<ba>
        3* <role>[是]{v}[的](就行|可以|不错|就好|有吗|有没有)
        3* [我](想看|要|喜欢|就看|想让){v}(当<role>|做<role>|<did>)[的]
        2* {v}[还][都]<did>(过|了)(什么|哪些|啥|别的没|别的吗)？
        2* {v}<did>的(其他|别的)(<item>|作品)[有没有|有吗|呢|还有吗]|{v}还有没有<did>别的
      dislike_named: |
        4* <role>[的话|就|可|千万](不要|别选|别是|不能是|别找|不考虑|排除|不喜欢|别用){v}[的|了]
        3* <role>[是]{v}[的]<bad>
        3* {v}(当<role>|做<role>|<did>的|<did>的<item>)<bad>
        (不想看|不喜欢|别让|不要){v}(当<role>|做<role>|<did>)
      short_named: <role>[就|要|选|是]{v}[吧]|{v}(<did>的|当<role>|<role>)[吧|就行]
      thing: <named>|<named>|{v}的(<item>|作品|戏)|{v}的<item>|{v}的|有{v}的[<item>]
      topic: <named>|<named>|{v}的(<item>|戏)|{v}的|{v}|{v}|有{v}的
      trait: "{v}(演|主演|出演|)的"
      after: "{v}(演|主演|出演|)的"
      slot_like: |
        4* 我是{v}的(粉丝|影迷|铁粉|忠实观众)|{v}(演|主演)过(什么|哪些|啥)[<item>]？|{v}是我(偶像|最喜欢的演员)|<like_by_slot>
        4* <like_named>
        3* {v}(还有|有没有|还有没有|有什么|还有啥)(别的|其他|其他的|新的)(<item>|作品)[吗|没|不]？|[想看|来点|推荐下|找找]{v}的(其他|别的)(<item>|作品)
      slot_dislike: |
        4* {v}(演技太差|演得太尬|我看腻了|的戏看不下去)|(不想看到|看见就烦，不要){v}|<dislike_by_slot>
        4* <dislike_named>
      slot_any: (谁演|谁主演|谁来演)[的](都行|都可以|无所谓|不重要)|(不管|不在乎|随便)[是]谁演的
      slot_take: (他|她|这个演员)还演过(什么|哪些|别的吗)？|(再来点|想看|找找|推荐几部)(他|她)(演|主演)的[其他|别的]<item>
      slot_question: |
        4* [是]谁(演|主演)的？|(主演|主角|演员)(是谁|有谁|都有谁|有哪些)？|[里面]都有(谁|哪些明星|哪些演员)？|有谁(出演|参演)？
        3* (谁演的|主演谁啊|都谁演的|有谁啊|演员都有谁|谁是主角|哪些人演的|哪个演的|主演都是谁|男主是谁|女主是谁|都有什么演员)[？]
      slot_anecdote: |
        3* <somebody>(长得[特别|有点]像|说话特像|在机场见过|以前采访过|老爱模仿|跟人聊了一晚上){v}
        2* <once>(在机场碰到|梦到|热搜上看到|刷到|电视上看到){v}了
        <somebody>(跟|和){v}(是老乡|同一天生日|合过影|同名)|{v}<once>(上热搜了|来我们这儿了|上综艺了)
      slot_is_it: "[里面|里]((有没有){v}|有{v}(吗|没|不|么))？|[的]<role>(是{v}(吗|不)|是不是{v}|有{v}吗)？|{v}(演了没|演了吗|有没有参演)？"
  genre:
    slots: 类型, 题材, 体裁, genre
    rules:
      slot: 类型|类型|类型|题材|种类
      thing: "{v}<item>|{v}<item>|{v}<item>|{v}|{v}(类|题材|类型|)的[<item>]"
      topic: "{v}<item>|{v}<item>|{v}|{v}|{v}(类|题材|类型|)的"
      trait: "{v}<item>|{v}(类|题材|)的"
      before: "{v}|{v}|{v}|{v}(类|题材)的"
      slot_any: (哪类|哪一类|什么类|什么样的)[<item>]都(行|可以)|<any_by_name>
      slot_take: (再来点|还有没有|想看)(这类|这种类型|同类型|同类)的
      slot_question: |
        4* 是(什么|啥|哪种)(类型|题材)[的]？|属于(哪一类|什么类型)？|算什么<item>？
        2* (啥类型|什么类型的|哪种片|算哪类|什么题材)[？]
      slot_anecdote: <somebody>(在写|以前写|是写|在研究){v}(小说|剧本)|<somebody><once>(看|去看){v}片(睡着了|迟到了|把手机丢了)|<somebody>的生活跟{v}片似的
    synonyms: |
      喜剧, 搞笑, 好笑, 幽默, 逗乐
      恐怖, 鬼片
      爱情, 言情, 浪漫, 恋爱
      动画, 动漫, 卡通
      动作, 打斗, 武打, 功夫
      悬疑, 烧脑, 推理
      战争, 打仗
      犯罪, 警匪
      运动, 体育
      歌舞, 音乐剧
  country:
    slots: 地区, 国家, 产地, 国别, 制片地区, country
    rules:
      slot: "{name}|{name}|国家|地区|产地"
      thing: "{v}<item>|{v}的<item>|{v}的|{v}(那边|出|产)的|{v}"
      topic: "{v}<item>|{v}的|{v}的|{v}|{v}的<item>"
      before: "{v}[的]"
      slot_any: (哪个国家|哪国|哪里|哪儿|哪个地区|国内国外|国内外)[的](都行|都可以|无所谓)|(不管|不在乎)[是]哪(国|里|个国家)的
      slot_question: |
        4* 是(哪个国家|哪国|哪里|哪个地区|哪儿)[产|出]的？|产地是哪？|是哪国<item>？
        2* (哪国的|哪儿的|哪个国家的|哪里拍的|什么地区的|哪个地方的)[？]
      slot_anecdote: |
        3* <somebody>(在|去|刚去|要去|以前在){v}(留学|出差|旅游|工作|玩|读书)[了]
        <somebody>(刚从{v}回来|是{v}人|嫁到{v}了|从{v}寄了点东西)|我(去过{v}出差|在{v}转过机|在{v}待过一阵)
    synonyms: |
      中国大陆, 大陆, 内地, 国产, 国内
      香港, 港产, 中国香港
      澳大利亚, 澳洲
  era:
    slots: 年代, 年份, 时期, era, decade, year
    rules:
      slot: 年代|年代|年代|年份|时间
      thing: "{v}~年代的[<item>]|{v}~年代[的]<item>|{v}~年代(出|上映|拍)的"
      topic: "{v}~年代的|{v}~年代|{v}~年代的<item>"
      trait: "{v}~年代的"
      before: "{v}~年代[的]"
      slot_like: <slot>[的话](要|选|就){v}~年代[的]|<want>
      slot_dislike: <slot>[的话](不要|别选){v}~年代[的]|<refuse>
      slot_any: (新的老的|新旧|新老|哪年的|什么时候的|哪个年代的|多老的)(都行|都可以|无所谓)
      slot_question: |
        4* 是(什么|哪个|啥)年代的？|是哪个时期的？|属于哪个年代？
        2* (啥年代的|哪个年代的|什么年代)[？]
      slot_anecdote: <somebody>[是]{v}~年代(结的婚|搬来的|毕业的|买的房|去的北京)|我家那台电视是{v}~年代买的
    synonyms: |
      六十, 六十年代, 60年代
      七十, 七十年代, 70年代, 上世纪七十年代
      八十, 八十年代, 80年代, 上世纪八十年代
      九十, 九十年代, 90年代, 上世纪九十年代
      零零, 零零年代, 00年代, 2000年代
      一零, 一零年代, 10年代, 2010年代
  release:
    slots: 上映日期, 上映时间, 发行日期, 发布日期, 首映, release date
    rules:
      slot: "{name}|上映时间|上映日期"
      slot_question: |
        4* [是](什么时候|啥时候|哪天|哪年|几号|何时|哪一年)(上映|上映|出|上|首映)的？|什么时候上映？|上映多久了？
        2* (上映了没|上映没有|上没上映|啥时候上的|哪年上映|几月上映的)[？]
  rating:
    slots: 评分, 评价, 口碑, 分数, rating, score
    rules:
      slot: 评分|评分|评分|分数|口碑|评价
      slot_any: (几分|分高分低)(都行|无所谓)|<any_by_name>
      slot_question: |
        4* 评分[是|有](多少|高吗|高不高|怎么样|如何)？|[豆瓣|打了](几分|多少分)？|(口碑|评价)(怎么样|如何|好吗)？|分高吗？
        4* (评分高不高|分高不|口碑好不好|评价好不|多少分|几分|评分低不低|评分不低吧|口碑差不差|分数咋样|好不好看|值不值得看)[？]
  length:
    slots: 片长, 时长, 长度, length, duration
    rules:
      slot: "{name}|时长|长度"
      slot_any: (多长|长短)(都行|无所谓)|<any_by_name>
      slot_question: |
        4* [有]多长[时间]？|[有|一共](多少分钟|几个小时)？|要<use>多久？|长不长？|<slot>[是]多少？|时间长吗？
        3* (长不长|时间长不|多长|多久|几分钟|会不会很长|不长吧|多少分钟)[？]
  plot:
    slots: 简介, 剧情, 介绍, 内容, 剧情简介, 描述, plot, description
    rules:
      slot: "{name}|简介|剧情简介|内容|故事梗概|大概情节"
      slot_question: |
        4* [主要|大概](讲|说)(的是|的|了|)(什么|啥)[故事|内容]？|[是]讲(什么|啥)的？|(剧情|内容|情节)是(什么|怎样的)？|[能|给我][简单]介绍一下[吧]
        2* (讲啥的|讲的啥|啥剧情|说的什么|能不能介绍下|有没有简介|有简介没)[？]
      slot_ask_about: "{it}<slot_question>|{it}<slot_question>|[给我|简单](介绍一下|讲讲|介绍下){it}[的剧情|的内容]"
